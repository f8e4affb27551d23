"""The functions that a script includes from 'plugin/nf-schema'."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from teachflow.diagnostics import ScriptError, Span, did_you_mean
from teachflow.interpreter.config import RunConfig
from teachflow.interpreter.scope import Function, Scope
from teachflow.plugins.nf_schema.help_text import help_text
from teachflow.plugins.nf_schema.problems import sheet_lines
from teachflow.plugins.nf_schema.schemas import Schema, param_groups, properties_of, read_schema
from teachflow.plugins.nf_schema.session import Session, invalid
from teachflow.plugins.nf_schema.sheet_items import ItemMaker
from teachflow.plugins.nf_schema.sheet_reading import read_sheet
from teachflow.plugins.nf_schema.summary import summary_map, summary_text
from teachflow.support.wording import one_line
from teachflow.values import FilePath, ScriptExit, Value, as_readable_path, show, truthy, type_name
from teachflow.values.model.kinds import kind_of
from teachflow.values.model.method_tables import Table

if TYPE_CHECKING:
    from teachflow.plugins.nf_schema.problems import Problem

Options = Mapping[str, Value]

# Each function takes the session, then the named arguments if it has `options`, then the others.
_FUNCTIONS = Table("nf-schema")
_READS_TEXT_AS_TYPED = "2.7.0"
_OWN_FLAGS = """bg c config entry latest log name offline params-file profile queue-size quiet r resume
    revision stub stub-run w work-dir with-conda with-dag with-docker with-podman with-report with-singularity
    with-timeline with-tower with-trace without-docker without-podman"""


def bind(name: str, scope: Scope, config: RunConfig) -> Function:
    (member,), session = _FUNCTIONS.members[name], Session(scope, config)

    def call(args: Sequence[Value], span: Span) -> Value:
        forms: list[Sequence[Value]] = [args, [{}, *args]] if "(options" in member.signature else [args]
        for filled in forms:
            if member.takes(list(map(type, filled))):
                with _blaming_schemas(session):
                    return member.function(session, *filled)
        given = ", ".join(map(type_name, args))
        message = f"`{name}` cannot be called with ({given})"
        raise ScriptError("bad-arguments", message, span, f"Its form is `{member.signature}`.", name=name)

    return call


def start(scope: Scope, config: RunConfig) -> None:
    """With `validation.help.enabled`, a run that is given `--help` prints it and ends."""
    session = Session(scope, config)
    for warning in session.option_warnings():
        session.log("warn", warning)
    params = session.params
    topic, full, hidden = (
        params.get(session.option(f"help.{name}Parameter")) for name in ("short", "full", "showHidden")
    )
    if session.option("help.enabled") and (truthy(topic) or truthy(full)):
        hidden = truthy(hidden) or session.option("help.showHidden") or session.option("showHiddenParams")
        name = topic if isinstance(topic, str) and topic != "true" else ""
        with _blaming_schemas(session):
            raise ScriptExit(0, _help(session, {"fullHelp": full, "showHidden": hidden}, name))


@contextmanager
def _blaming_schemas(session: Session) -> Iterator[None]:
    """Checking a schema takes longer than using it, so it is checked only once it has caused a fault."""
    try:
        yield
    except ScriptError:
        raise
    except Exception:
        from teachflow.plugins.nf_schema.validator import check_schema

        for path in session.schemas:
            check_schema(path)
        raise


def _check(data: Value, schema: FilePath, session: Session) -> list[Problem]:
    from teachflow.plugins.nf_schema.validator import check  # jsonschema is slow to import

    return check(data, schema, session)


def _params_schema(session: Session, options: Options) -> Schema:
    return read_schema(session.schema_path(options.get("parameters_schema")))


@_FUNCTIONS.method("samplesheetToList(sheet: String|Path, schema: String|Path) -> List")
def _samplesheet_to_list(session: Session, sheet_name: Value, schema_name: Value) -> list[Value]:
    path, schema_path = as_readable_path(sheet_name), session.schema_path(schema_name)
    schema = read_schema(schema_path)
    if "properties" in schema or not isinstance(schema.get("items"), dict):
        hint = "The columns of a sheet are the `properties` within `items`."
        raise invalid(f"{schema_path} must have `items` at its top level, and no `properties`", hint)
    sheet = read_sheet(path, schema)
    for loss in sheet.losses:
        session.log("warn", f"In the sample sheet {path}: {loss}")
    if not isinstance(sheet.content, list):
        raise invalid(
            f"The sample sheet {path} must hold a list of entries, not a {type_name(sheet.content)}"
        )
    if problems := _check(sheet.content, schema_path, session):
        lines = sheet_lines(problems, sheet, session.option("maxErrValSize"))
        raise invalid("\n".join([f"The sample sheet {path} does not fit its schema:", "", *lines]))
    maker = ItemMaker()
    items = [maker.item(entry, schema["items"]) for entry in sheet.content]
    unknown = {name: [*properties_of(schema["items"])] for name in sheet.header} | maker.unknown_fields
    lines = [
        f"- `{one_line(name)}` {did_you_mean(name, known) or ''}".rstrip()
        for name, known in unknown.items()
        if name not in known
    ]
    if lines:
        heading = f"These columns of {path} are not in its schema, so they are left out:"
        session.report_unrecognised("Headers", "\n".join([heading, *lines]))
    return items


@_FUNCTIONS.method("validateParameters(options: Map)")
def _validate_parameters(session: Session, options: Options) -> None:
    path, params = session.schema_path(options.get("parameters_schema")), session.params
    typed = dict(params)
    if truthy(options.get("cast_cli_params", True)):
        typed.update(
            {name: _as_typed(params[name]) for name in session.config.given_params if name in params}
        )
    declared = {
        name: each for group in param_groups(read_schema(path)).values() for name, each in group.items()
    }
    problems = _check(typed, path, session)
    named = [(".".join(map(str, problem.path)), problem) for problem in problems]
    lines = [
        problem.said_of(f"* --{name}" if name else "* The params", session.option("maxErrValSize"))
        for name, problem in named
        if not session.is_ignored(name)
    ]
    unknown = {name: value for name, value in _undeclared(params, declared) if not session.is_ignored(name)}
    lines += [
        f"* --{flag}: it is an option of Nextflow, and takes one dash: `-{flag}`"
        for flag in _OWN_FLAGS.split()
        if re.sub("-(.)", lambda match: match[1].upper(), flag) in unknown
    ]
    if lines:
        raise invalid("\n".join(["Validation of pipeline parameters failed!", "", *lines]))
    if unknown:
        hints = {name: did_you_mean(name, declared) or "" for name in unknown if "." not in name}
        lines = [
            f"* --{n}: {one_line(show(value))} {hints.get(n, '')}".rstrip() for n, value in unknown.items()
        ]
        session.report_unrecognised("Params", "\n".join(["These params are not in the schema:", *lines]))
    cast = [name for name in declared if kind_of(type(typed.get(name))) != kind_of(type(params.get(name)))]
    if cast and (pinned := session.pinned_before(_READS_TEXT_AS_TYPED)):
        session.log(
            "warn",
            f"The command line gives `--{'`, `--'.join(cast)}` as text. teachflow goes on, but"
            f" nf-schema {pinned}, which this pipeline asks for, would stop here."
            " Numbers and Booleans belong in a `-params-file`.",
        )


def _as_typed(value: Value) -> Value:
    """Only for the check: the script still gets the text."""
    if not isinstance(value, str):
        return value
    if re.fullmatch(r"-?[0-9]{1,300}(\.[0-9]+)?", value):
        return float(value) if "." in value else int(value)
    return {"true": True, "false": False}.get(value.lower(), value)


def _undeclared(
    params: Options, declared: Mapping[str, Schema], prefix: str = ""
) -> Iterator[tuple[str, Value]]:
    for name, value in params.items():
        if name not in declared and value is not None and not isinstance(value, dict):
            yield f"{prefix}{name}", value
        elif isinstance(value, dict) and not {"patternProperties", "additionalProperties"} & {
            *declared.get(name, ())
        }:
            yield from _undeclared(value, properties_of(declared.get(name)), f"{prefix}{name}.")


@_FUNCTIONS.method("validate(options: Map, value, schema: String|Path) -> List")
def _validate(session: Session, options: Options, value: Value, schema: Value) -> list[str]:
    lines = [
        problem.said_of("/" + "/".join(map(str, problem.path)), session.option("maxErrValSize"))
        for problem in _check(value, session.schema_path(schema), session)
    ]
    if lines and truthy(options.get("exitOnError", True)):
        raise invalid("\n".join(lines))
    return lines


@_FUNCTIONS.method("paramsSummaryMap(options: Map, workflow) -> Map")
def _summary_map(session: Session, options: Options, workflow: Value) -> Value:
    return summary_map(_params_schema(session, options), workflow, session)


@_FUNCTIONS.method("paramsSummaryLog(options: Map, workflow) -> String")
def _summary_log(session: Session, options: Options, workflow: Value) -> str:
    before, after = (
        session.text(f"summary.{name}", options.get(name)) for name in ("beforeText", "afterText")
    )
    return before + summary_text(_summary_map(session, options, workflow)) + after


@_FUNCTIONS.method("paramsHelp(options: Map, param?: String) -> String")
def _help(session: Session, options: Options, param: str = "") -> str:
    return help_text(_params_schema(session, options), param, options, session)
