"""Variables, conditions and functions in a configuration file, which may now hold only settings."""

from __future__ import annotations

import re
from itertools import count
from pathlib import Path

from teachflow.coach.analysis.token_list import TokenList
from teachflow.coach.fixes.edits import after, before, line_start, margin_of
from teachflow.coach.upgrading.rewrite import (
    OldFile,
    Rewrite,
    Rewrites,
    body_after,
    enclosing_brace,
    indented,
    is_changed,
    owner_of,
    removal,
    replace_variable,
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
        other[at + 1].text: (other, at)
        for other in file.files_that_mention("def ")
        if other.source.name.endswith(".config")
        for at in _definitions(other)
    }
    for name, (home, start) in defined.items():
        is_cap = _is_check_max(home, start)
        for at in _calls(code, name):
            span, closer = code.span(at, code.partner[at + 1] + 1), code.partner[at + 1]
            if is_cap:
                amount = code.text(at + 2, code.find(at + 2, ","))
                yield Rewrite(span, "Left out `check_max`, for `resourceLimits`.", [Edit(span, amount)])
            elif not any(start < call < _end_of(home, start) for call in _calls(home, name)):
                brace = body_after(home, home.partner[start + 2] + 1)[0]
                body = Span(home.source, home[brace].end, home[home.partner[brace]].end)
                params = home.text(start + 3, home.partner[start + 2])
                closure = f"{{ {params} ->{indented(body, margin_of(span))}".replace("{  ->", "{ ->")
                edit = Edit(span, f"({closure}.call({code.text(at + 2, closer)}))")
                yield Rewrite(span, f"Wrote out the function `{name}` where it is called.", [edit])
    for at in _definitions(code):
        name, span = code[at + 1].text, code.span(at, _end_of(code, at))
        users = (other for other in file.files_that_mention(name) if other.source.name.endswith(".config"))
        if user := next((other for other in users if _calls(other, name)), None):
            yield Rewrite(span, f"The function `{name}` is still called in {user.source.name}.")
        elif _is_check_max(code, at):
            limits = ", ".join(f"{key}: params.max_{key} as {kind}" for key, kind in _LIMITS.items())
            edit = Edit(span, f"process.resourceLimits = {{ [{limits}] }}")
            yield Rewrite(span, "Replaced the function `check_max` with `resourceLimits`.", [edit])
        else:
            yield Rewrite(span, f"Left out the function `{name}`, which nothing calls now.", [removal(span)])


def _definitions(code: TokenList) -> list[int]:
    return [
        at
        for at in code.level(0)
        if code[at].kind == "def" and code[at + 2].kind == "(" and at + 2 in code.partner
    ]


def _end_of(code: TokenList, definition: int) -> int:
    return body_after(code, code.partner[definition + 2] + 1)[1]


def _calls(code: TokenList, name: str) -> list[int]:
    uses = variable_uses(code, name)
    return [
        at
        for at in uses
        if code[at + 1].kind == "(" and at + 1 in code.partner and code[at - 1].kind != "def"
    ]


def _is_check_max(code: TokenList, definition: int) -> bool:
    """nf-core's old template capped each request with it."""
    text = code.text(definition, _end_of(code, definition))
    return code[definition + 1].text == "check_max" and all(f"params.max_{key}" in text for key in _LIMITS)


def statements(file: OldFile) -> Rewrites:
    for _, span in file.problems("config-statement"):
        at = file.code.index_at(span)
        rewrite = {"if": _condition, "try": _attempted_include}.get(file.code[at].kind, _variable)
        yield rewrite(file, at, span)


def conditional_selectors(file: OldFile) -> Rewrites:
    """An `if` in the `process` block. The parser stops at a selector inside it."""
    code = file.code
    for at in (at for at in range(len(code)) if code[at].kind == "if" and code.starts_statement(at)):
        if _process_block_around(code, at) is not None and at + 1 in code.partner:
            yield _condition(file, at, code.span(*body_after(code, at)))


def _process_block_around(code: TokenList, at: int) -> int | None:
    brace = enclosing_brace(code, at)
    return brace if brace is not None and code[owner_of(code, brace)].text == "process" else None


def _variable(file: OldFile, at: int, span: Span) -> Rewrite:
    code = file.code
    sign, stop = code.find(at, "=", "newline"), code.index_at(span._replace(start=span.end))
    name, brace = code[sign - 1].text, enclosing_brace(code, at)
    uses = list(variable_uses(code, name, stop, None if brace is None else code.partner[brace]))
    if code[sign].kind != "=" or any(is_changed(code, use) for use in uses):
        return Rewrite(span, f"The variable `{name}` changes its value.")
    value = code.operand(sign + 1, stop)
    if "(" not in code.text(sign + 1, stop) or len(uses) < 2:
        edits = [removal(span), *(replace_variable(code, use, value) for use in uses)]
        return Rewrite(span, f"Wrote the value of `{name}` where it is used.", edits)
    if brace is not None or any(
        re.search(rf"\bparams\.{name}\b", each.text) for each in file.project.values()
    ):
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
        return Rewrite(span, f"Included {path} without `try`.", [Edit(span, f"includeConfig {path}")])
    done = "Skipped an include under `NXF_OFFLINE`, in place of `try`. Otherwise it must now load."
    return Rewrite(span, done, [Edit(span, f"includeConfig env('NXF_OFFLINE') ? {_NOTHING} : {path}")])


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
    brace = _process_block_around(code, at)
    while True:
        test = code.text(at + 2, code.partner[at + 1]) if code[at].kind == "if" else None
        start, stop = body_after(code, code.partner[at + 1] + 1 if test else at)
        path = _only_include(code, start, stop) or _new_file(file, start, stop, brace is not None, new_files)
        choices.append(f"({test}) ? {path} : " if test else path)
        at = code.past_newlines(stop)
        if not test or code[at].kind != "else":
            break
        at = code.past_newlines(at + 1)
    edit = Edit(span, f"includeConfig({''.join(choices)}{_NOTHING if test else ''})")
    if brace is not None:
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
        inner = code.source.text[code[start].end : code[stop - 1].start]
        body = Span(
            code.source, code[stop - 1].start - len(inner.lstrip()), code[start].end + len(inner.rstrip())
        )
    new_files[path] = (
        f"process {{\n    {indented(body, '    ')}\n}}\n" if in_process else indented(body, "") + "\n"
    )
    return f"'{path.name}'"


def settings_as_variables(file: OldFile) -> Rewrites:
    """Also closes over what only a task knows, as in `memory = 2.GB * task.attempt`."""
    settings = {_full_name(file, each): each for each in file.tree.all(ConfigAssign)}
    for name, span in file.problems("undefined-name"):
        code, at = file.code, file.code.index_at(span)
        holder = file.tree.enclosing(file.tree.at(span), ConfigAssign)
        stops = [at + 1]
        while code[stops[-1]].kind == ".":
            stops.append(stops[-1] + 2)
        stop = next((stop for stop in reversed(stops) if code.text(at, stop) in settings), None)
        if stop and (value := settings[code.text(at, stop)].value.span).end < span.start:
            text = TokenList(Source("", value.text))
            operand = text.operand(0, len(text) - 1)
            edit = replace_variable(code, at, operand)
            rest = code.text(stop, stops[-1]) if code[at - 1].kind == "$" else None
            edit = (
                Edit(code.span(at, stop), operand)
                if rest is None
                else Edit(edit.span, f"{{{operand}{rest}}}")
            )
            yield Rewrite(span, f"Wrote out the value of `{code.text(at, stop)}`.", [edit])
        elif holder and name == "task" and _full_name(file, holder).startswith("process."):
            value = holder.value.span._replace(end=holder.span.end)
            yield Rewrite(
                span,
                "Put a setting that reads `task` in a closure.",
                [before(value, "{ "), after(value, " }")],
            )


def _full_name(file: OldFile, setting: ConfigAssign) -> str:
    blocks = [each.name for each in file.tree.ancestors(setting) if isinstance(each, ConfigBlock)][::-1]
    return ".".join([*(blocks[2:] if blocks[:1] == ["profiles"] else blocks), *setting.path])
