"""The files that `-with-dag`, `-with-trace`, `-with-timeline` and `-with-report` write."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

from markupsafe import Markup

from teachflow.dataflow import Trace
from teachflow.diagnostics import AbortError, Note, Unsupported
from teachflow.support.wording import plural
from teachflow.values import Value
from teachflow.views import bundle
from teachflow.views.dag import as_text, outline, to_dot, to_mermaid
from teachflow.views.dag.layout import lay_out
from teachflow.views.model.entities import to_json
from teachflow.views.model.labels import seconds
from teachflow.views.model.presenter import FOR_REPORT, Presenter
from teachflow.views.model.schema import Payload, Tab
from teachflow.views.reports.trace_file import chosen_fields, trace_table
from teachflow.views.static import tag
from teachflow.views.static.markup import document
from teachflow.views.static.pictures import picture_of

_DAG_FORMATS = (".dot", ".gv", ".mmd", ".svg", ".html")
_OFFLINE = "default-src 'none'; script-src 'unsafe-inline' blob:; style-src 'unsafe-inline'; img-src data:"


def check_reports(config: Mapping[str, Value], dag: Path | None = None) -> None:
    """Refuses before a run what `write_reports` would refuse after it."""
    chosen_fields(config)
    if dag and dag.suffix.lower() not in (*_DAG_FORMATS, ""):
        advice = f"Name a file that ends in one of {', '.join(_DAG_FORMATS)}."
        raise Unsupported(f"write the DAG as a {dag.suffix} file", None, advice)
    if dag and config.get("dag", {}).get("depth", -1) != -1:
        raise Unsupported("hide nested workflows in the DAG (`dag.depth`)", None, "Remove that setting.")


def write_reports(
    trace: Trace,
    notes: Sequence[Note],
    *,
    dag: Path | None = None,
    trace_file: Path | None = None,
    timeline: Path | None = None,
    report: Path | None = None,
) -> None:
    check_reports(trace.info.config, dag)

    @cache  # the pages differ only in their tabs and notes
    def described() -> Payload:
        return {**Presenter(trace, notes, FOR_REPORT).payload(), "exports": as_text(trace)}

    def only(tab: Tab) -> str:
        return _page(trace, {**described(), "tabs": [tab], "notes": []})

    if dag:
        suffix = dag.suffix.lower() or ".html"
        _write(dag, only("dag") if suffix == ".html" else _dag_text(trace, suffix))
    if trace_file:
        _write(trace_file, trace_table(trace))
    if timeline:
        _write(timeline, only("tasks"))
    if report:
        _write(report, _page(trace, described()))


def _write(path: Path, text: str) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8", errors="replace")
    except OSError as error:
        raise AbortError("report-failed", f"Cannot write {path}: {error.strerror}") from None


def _dag_text(trace: Trace, suffix: str) -> str:
    settings = trace.info.config.get("dag", {})
    direction = settings.get("direction") if settings.get("direction") in ("LR", "TB") else None
    graph = outline(trace, folded=settings.get("verbose") is False, direction=direction)
    if suffix == ".mmd":
        return to_mermaid(graph)
    return lay_out(to_dot(graph)) if suffix == ".svg" else to_dot(graph)


def _summary(trace: Trace) -> str:
    ending = "interrupted" if trace.interrupted else "failed" if trace.failure else "succeeded"
    took = seconds((trace.ended or trace.started) - trace.started)
    return " · ".join([f"Run {trace.info.name} {ending}", plural(len(trace.tasks), "task"), took])


def _page(trace: Trace, payload: Payload) -> str:
    # With no `<` in it, the data cannot end its script element.
    data = to_json([bundle.modules(), to_json(payload)]).replace("<", "\\u003c")
    start = f'showReport(document.querySelector("main"), ...{data});'
    title = Path(trace.info.script).name or "teachflow"
    head = tag("meta", name="viewport", content="width=device-width, initial-scale=1")
    styles = bundle.styles() + bundle.source("styles/report.css")
    body = [
        tag("h1", title),
        tag("p", _summary(trace)),
        tag("main"),
        tag("noscript", picture_of(payload).html),
        tag("script", Markup(bundle.source("loader.js") + start), type="module"),
    ]
    return document(f"{title}: {trace.info.name}", _OFFLINE, styles, head, body)
