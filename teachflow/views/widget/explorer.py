"""The operator explorer: pick an operator, edit its items and its closure, and see the result at once."""

from __future__ import annotations

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import ipywidgets

from teachflow.dataflow import CancelToken, Observer, Trace, Transcript
from teachflow.dataflow.registry import Example, Operator, all_factories, all_operators
from teachflow.diagnostics import AbortError, Source, did_you_mean
from teachflow.interpreter.config import FRAGMENT
from teachflow.runtime.host import Host
from teachflow.runtime.options import RunOptions
from teachflow.runtime.run import run
from teachflow.support.threads import call_later
from teachflow.views.model.steps import steps_of
from teachflow.views.static import Static, run_picture, tag
from teachflow.views.static.markup import RED, Content, block, code, muted, prose, tinted
from teachflow.views.widget.display import show
from teachflow.views.widget.view import View, close_widget

_TIME_LIMIT_S = 3
_INPUTS = ("Items", "other")


def show_explorer(operator: str | None = None) -> Explorer:
    explorer = Explorer(operator or "map")
    show(explorer.widget, explorer.static_form())
    return explorer


class Explorer:
    def __init__(self, name: str) -> None:
        self._operators = {each.name: each for each in (*all_operators(), *all_factories())}
        if name not in self._operators:
            hint = did_you_mean(name, self._operators)
            raise AbortError("unknown-operator", f"There is no operator `{name}` to explore.", None, hint)
        self._folder = TemporaryDirectory(prefix="teachflow-explorer-")
        self._trace = Trace()
        self._view = View(self._trace, rerun=self._execute)
        self._loading = False
        self.picker = ipywidgets.Dropdown(
            description="Operator", options=sorted(self._operators, key=str.lower), value=name
        )
        self.inputs = [self._editor(label) for label in _INPUTS]
        self.call = self._editor("Call")
        self.about, self.outcome = ipywidgets.HTML(), ipywidgets.HTML()
        reset = ipywidgets.Button(description="Reset the example", layout={"width": "auto"})
        reset.on_click(self._load_example)
        self.picker.observe(self._load_example, "value")
        top = ipywidgets.HBox([self.picker, reset])
        self.widget = ipywidgets.VBox(
            [top, self.about, *self.inputs, self.call, self._view.widget, self.outcome]
        )
        self._load_example()

    @property
    def operator(self) -> Operator:
        return self._operators[self.picker.value]

    def static_form(self) -> Static:
        picture = run_picture(self._trace)
        hint = muted("Run this cell to pick an operator and edit its example.")
        return Static.of([_about(self.operator), picture.html, tag("div", hint)], picture.text)

    def close(self) -> None:
        self._view.close()
        close_widget(self.widget)
        self._folder.cleanup()

    def _editor(self, label: str) -> Any:
        editor = ipywidgets.Textarea(description=label, layout={"width": "calc(100% - 8px)"})
        editor.add_class("tf-editor")
        editor.observe(self._run, "value")
        return editor

    def _load_example(self, _event: object = None) -> None:
        example = self.operator.example
        for name, text in example.files.items():
            path = Path(self._folder.name, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8")
        self._loading = True
        for place, editor in enumerate(self.inputs):
            used = place < len(example.inputs)
            editor.value = example.inputs[place] if used else ""
            editor.layout.display = None if used else "none"
        self.call.value = example.call
        self._loading = False
        self.about.value = Static.of(_about(self.operator), "").html
        self._run()

    def _edited(self) -> Example:
        example = self.operator.example
        inputs = [editor.value.strip() for editor in self.inputs[: len(example.inputs)]]
        return example._replace(inputs=inputs, call=self.call.value.strip().removeprefix("."))

    def _execute(self, seed: int | None, *observers: Observer) -> Trace:
        options = RunOptions(Path(self._folder.name), seed=seed, policy=FRAGMENT)
        cancel = CancelToken()
        call_off = call_later(_TIME_LIMIT_S, cancel.cancel)
        try:
            return run(Source("example", self._edited().script), options, Host(observers, cancel)).trace
        finally:
            call_off()

    def _run(self, _event: object = None) -> None:
        if self._loading:
            return
        for editor in (*self.inputs, self.call):
            editor.rows = editor.value.count("\n") + 1
        printed = Transcript()
        trace = self._execute(None, printed)
        if trace.values or not trace.failure:  # half-typed code leaves the last picture in place
            self._trace = trace
            usual = steps_of(trace)
            steps = [node for node in trace.nodes if node in usual or node.name == self.operator.name]
            self._view.present(trace, tabs=["flow"], steps=steps)
        self.outcome.value = Static.of(_outcome(trace, printed.stdout), "").html


def _about(operator: Operator) -> Content:
    forms = [tag("div", code(tag("b", signature))) for signature in operator.signatures]
    return tag(
        "div", forms, prose(operator.summary), " ", muted(operator.result), style="margin:4px 0 6px 2px"
    )


def _outcome(trace: Trace, printed: str) -> Content:
    if trace.failure:
        problem = trace.failure.error.diagnostic
        return tag(
            "div", tinted(RED, "✕ "), prose(problem.message), " ", prose(problem.hint or ""), role="alert"
        )
    if trace.interrupted:
        return tag("div", f"The explorer stops an example after {_TIME_LIMIT_S} seconds.", role="alert")
    return [muted("It prints:"), block(printed.rstrip("\n"))] if printed else None
