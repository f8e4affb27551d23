"""Variables, conditions and functions in a configuration file, which may now hold only settings."""

from __future__ import annotations

import re
from itertools import count
from pathlib import Path

from teachflow.coach.analysis.token_list import TokenList
from teachflow.coach.fixes.edits import line_start, margin_of, occurrences, removal, wrap
from teachflow.coach.upgrading.rewrite import (
    OldFile,
    Rewrite,
    Rewrites,
    body_after,
    body_of,
    end_of_block,
    indented,
    is_changed,
    owner_of,
    replace_variable,
    replacing,
    variable_uses,
)
from teachflow.diagnostics import Edit, Source, Span
from teachflow.syntax.declarations import ConfigAssign, ConfigBlock

_NOTHING = "'/dev/null'"
_LIMITS = {"cpus": "Integer", "memory": "nextflow.util.MemoryUnit", "time": "nextflow.util.Duration"}


def functions(file: OldFile) -> Rewrites:
    """A function's calls are replaced first, in every file, and then it goes."""
    code = file.code
    defined = {
        other[at + 1].text: (other, at) for other in _configs(file, "def ") for at in _definitions(other)
    }
    for name, (home, start) in defined.items():
        brace, stop = body_of(home, start + 1)
        for at in _calls(code, name):
            span, closer = code.span(at, code.partner[at + 1] + 1), code.partner[at + 1]
            if _is_check_max(home, start):
                amount = code.text(at + 2, code.find(at + 2, ","))
                yield replacing(span, amount, "Left out `check_max`, for `resourceLimits`.")
            elif not any(start < call < stop for call in _calls(home, name)):
                body = Span(home.source, home[brace].end, home[stop - 1].end)
                params = home.text(start + 3, home.partner[start + 2])
                closure = f"{{ {params} ->{indented(body, margin_of(span))}".replace("{  ->", "{ ->")
                called = f"({closure}.call({code.text(at + 2, closer)}))"
                yield replacing(span, called, f"Wrote out the function `{name}` where it is called.")
    for at in _definitions(code):
        name, span = code[at + 1].text, code.span(at, body_of(code, at + 1)[1])
        if user := next((other for other in _configs(file, name) if _calls(other, name)), None):
            yield Rewrite(span, f"The function `{name}` is still called in {user.source.name}.")
        elif _is_check_max(code, at):
            limits = ", ".join(f"{key}: params.max_{key} as {kind}" for key, kind in _LIMITS.items())
            setting = f"process.resourceLimits = {{ [{limits}] }}"
            yield replacing(span, setting, "Replaced the function `check_max` with `resourceLimits`.")
        else:
            yield Rewrite(span, f"Left out the function `{name}`, which nothing calls now.", [removal(span)])


def _configs(file: OldFile, word: str) -> list[TokenList]:
    """The project's config files that hold this word."""
    return [TokenList(each) for each in file.project.values() if each.is_config and word in each.text]


def _definitions(code: TokenList) -> list[int]:
    return [at for at in code.level(0) if code.matches(at, "def", "NAME", "(")]


def _calls(code: TokenList, name: str) -> list[int]:
    return [
        at for at in variable_uses(code, name) if code.matches(at + 1, "(") and code[at - 1].kind != "def"
    ]


def _is_check_max(code: TokenList, definition: int) -> bool:
    """nf-core's old template capped each request with it."""
    text = code.text(definition, body_of(code, definition + 1)[1])
    return code[definition + 1].text == "check_max" and all(f"params.max_{key}" in text for key in _LIMITS)


def statements(file: OldFile) -> Rewrites:
    for _, span in file.problems("config-statement"):
        at = file.code.index_at(span)
        rewrite = {"if": _condition, "try": _attempted_include}.get(file.code[at].kind, _variable)
        yield rewrite(file, at, span)


def conditional_selectors(file: OldFile) -> Rewrites:
    """An `if` in the `process` block. The parser stops at a selector inside it."""
    code = file.code
    for at in code.search("if", "("):
        if code.starts_statement(at) and _is_in_process_block(code, at):
            yield _condition(file, at, code.span(*body_after(code, at)))


def _is_in_process_block(code: TokenList, at: int) -> bool:
    brace = code.bracket_around(at, "{")
    return brace >= 0 and code[owner_of(code, brace)].text == "process"


def _variable(file: OldFile, at: int, span: Span) -> Rewrite:
    code = file.code
    sign, stop = code.find(at, "=", "newline"), code.index_at(span._replace(start=span.end))
    name, end = code[sign - 1].text, end_of_block(code, at)
    uses = list(variable_uses(code, name, stop, end))
    if code[sign].kind != "=" or any(is_changed(code, use) for use in uses):
        return Rewrite(span, f"The variable `{name}` changes its value.")
    value = code.operand(sign + 1, stop)
    if "(" not in code.text(sign + 1, stop) or len(uses) < 2:
        edits = [removal(span), *(replace_variable(code, use, value) for use in uses)]
        return Rewrite(span, f"Wrote the value of `{name}` where it is used.", edits)
    if end < len(code) or any(re.search(rf"\bparams\.{name}\b", each.text) for each in file.project.values()):
        return Rewrite(span, f"The variable `{name}` must be worked out only once. Make it a param.")
    edits = [Edit(code.span(at, sign), f"params.{name}")]
    edits += (replace_variable(code, use, f"params.{name}") for use in uses)
    return Rewrite(span, f"Made the variable `{name}` a param, so that it is still worked out once.", edits)


def _attempted_include(file: OldFile, at: int, span: Span) -> Rewrite:
    start, stop = body_after(file.code, at + 1)
    if not (path := _only_include(file.code, start, stop)):
        return Rewrite(span, "The `try` holds more than one `includeConfig`.")
    assert file.source.path
    if re.fullmatch(r"""(['"])[^$:'"]*\1""", path):
        if not (file.source.path.parent / path[1:-1]).is_file():
            return Rewrite(span, f"The `try` includes {path}, which is not there.")
        return replacing(span, f"includeConfig {path}", f"Included {path} without `try`.")
    done = "Skipped an include under `NXF_OFFLINE`, in place of `try`. Otherwise it must now load."
    return replacing(span, f"includeConfig env('NXF_OFFLINE') ? {_NOTHING} : {path}", done)


def _only_include(code: TokenList, start: int, stop: int) -> str | None:
    is_block = code[start].kind == "{"
    lines = code.split(start + is_block, stop - is_block, "newline", ";")
    if len(lines) == 1 and code[lines[0][0]].text == "includeConfig":
        return code.text(lines[0][0] + 1, lines[0][1])
    return None


def _condition(file: OldFile, at: int, span: Span) -> Rewrite:
    """Each branch becomes a file, and the condition chooses which to include."""
    code, choices = file.code, []
    new_files: dict[Path, str] = {}
    # An include cannot stand in the `process` block, so that block is closed and opened again around it.
    in_process, brace = _is_in_process_block(code, at), code.bracket_around(at, "{")
    while True:
        test = code.text(at + 2, code.partner[at + 1]) if code[at].kind == "if" else None
        start, stop = body_of(code, at) if test else body_after(code, at)
        path = _only_include(code, start, stop) or _new_file(file, start, stop, in_process, new_files)
        choices.append(f"({test}) ? {path} : " if test else path)
        at = code.past_newlines(stop)
        if not test or code[at].kind != "else":
            break
        at = code.past_newlines(at + 1)
    edit = Edit(span, f"includeConfig({''.join(choices)}{_NOTHING if test else ''})")
    if in_process:
        margin, lead = margin_of(code.span(brace)), line_start(span)
        whole = span._replace(start=span.start - len(lead) * lead.isspace())
        edit = Edit(whole, f"{margin}}}\n{margin}{edit.text}\n{margin}process {{")
    made = f", and moved its settings to {', '.join(path.name for path in new_files)}" if new_files else ""
    return Rewrite(span, f"Made an `if` choose a file to include{made}.", [edit], new_files)


def _new_file(file: OldFile, start: int, stop: int, in_process: bool, new_files: dict[Path, str]) -> str:
    code, own = file.code, file.source.path
    assert own
    paths = (own.with_name(f"{own.stem}_{number}.config") for number in count(1))
    path = next(each for each in paths if not (each.exists() or each in file.project or each in new_files))
    body = code.span(start, stop)
    if code[start].kind == "{":
        inner = Span(code.source, code[start].end, code[stop - 1].start)
        body = next(occurrences(inner, r"(?s)\S(.*\S)?|\Z"))
    text = f"process {{\n    {indented(body, '    ')}\n}}" if in_process else indented(body, "")
    new_files[path] = f"{text}\n"
    return f"'{path.name}'"


def settings_as_variables(file: OldFile) -> Rewrites:
    """Also closes over what only a task knows, as in `memory = 2.GB * task.attempt`."""
    settings = {_full_name(file, each): each for each in file.tree.all(ConfigAssign)}
    for name, span in file.problems("undefined-name"):
        code, at = file.code, file.code.index_at(span)
        holder = file.tree.around(span, ConfigAssign)
        stops = [at + 1]
        while code[stops[-1]].kind == ".":
            stops.append(stops[-1] + 2)
        stop = next((stop for stop in reversed(stops) if code.text(at, stop) in settings), None)
        if stop and (value := settings[code.text(at, stop)].value.span).end < span.start:
            text = TokenList(Source("", value.text))
            operand = text.operand(0, len(text) - 1)
            edit = Edit(code.span(at, stop), operand)
            if code[at - 1].kind == "$":
                edit = Edit(code.span(at, stops[-1]), f"{{{operand}{code.text(stop, stops[-1])}}}")
            yield Rewrite(span, f"Wrote out the value of `{code.text(at, stop)}`.", [edit])
        elif holder and name == "task" and _full_name(file, holder).startswith("process."):
            value = holder.value.span._replace(end=holder.span.end)
            yield Rewrite(span, "Put a setting that reads `task` in a closure.", wrap(value, "{ ", " }"))


def _full_name(file: OldFile, setting: ConfigAssign) -> str:
    blocks = [each.name for each in file.tree.ancestors(setting) if isinstance(each, ConfigBlock)][::-1]
    return ".".join([*(blocks[2:] if blocks[:1] == ["profiles"] else blocks), *setting.path])
