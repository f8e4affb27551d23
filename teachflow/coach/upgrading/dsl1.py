"""Rewrites a DSL1 script as today's Nextflow: the same processes, called from a workflow."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from textwrap import dedent, indent
from typing import NamedTuple

from teachflow.coach.analysis.token_list import LINE_ENDS, TokenList
from teachflow.coach.fixes.edits import after, apply_edits, before, line_start, margin_of
from teachflow.diagnostics import Edit, Span

_SECTIONS = ("input", "output", "when", "script", "shell", "exec")
_RENAMED = {
    "println": "view",
    "fork": "multiMap",
    "spread": "combine",
    "frompath": "fromPath",
    "create": "empty",
}


def old_calls(code: TokenList) -> Iterator[Edit]:
    """Edits for the operators and factories that went with DSL1."""
    for dot in code.search("."):
        at, owner = dot + 1, code[dot - 1 - (code[dot - 1].kind == "newline")].text
        word, is_factory = code[at].text, owner in ("Channel", "channel")
        is_stream = owner in ("out", "err")  # `System.out.println`
        if word in _RENAMED and is_factory == (word in ("frompath", "create")) and not is_stream:
            yield Edit(code.span(at), _RENAMED[word])
        elif code.matches(at, "into", "{"):
            closer = code.partner[at + 1]
            first, *others = (code.text(*part) for part in code.split(at + 2, closer, *LINE_ENDS, ","))
            margin = _margin_of_statement(code.span(at))
            copies = "".join(f"\n{margin}{name} = {first}" for name in others)
            yield Edit(code.span(at, closer + 1), f"set {{ {first} }}{copies}")


def _margin_of_statement(span: Span) -> str:
    lines = span.source.text[: span.start].split("\n")
    first = next((line for line in reversed(lines) if not line.lstrip().startswith(".")), "")
    return re.split(r"\S", first)[0]


def _old_names(code: TokenList) -> Iterator[Edit]:
    for at in range(len(code)):
        dot = code.past_newlines(at + 1)
        if code[at].text == "Channel" and code[dot].kind == ".":
            yield Edit(code.span(at), "channel")
            if code.matches(dot + 1, "from", "("):
                yield Edit(code.span(dot + 1), _factory_for(code, dot + 3, code.partner[dot + 2]))
        elif code[at].text == "$PWD":
            yield Edit(code.span(at), "launchDir")
        elif code.matches(at, "$", "PWD"):
            yield Edit(code.span(at + 1), "{launchDir}")


def _factory_for(code: TokenList, start: int, stop: int) -> str:
    """Today's name for `Channel.from(...)`, which opened a lone list into its items."""
    if code[start].kind == "[" and code.partner.get(start) == stop - 1:
        return "fromList"
    return "from" if len(code.split(start, stop, ",")) == 1 and code[start].kind == "name" else "of"


class _Output(NamedTuple):
    span: Span
    channels: list[str]
    operators: str  # what it goes through on the way to them


class OldProcess:
    """The edits that free a process of its channels, and the statements that call it instead."""

    def __init__(self, code: TokenList, name: str, start: int, stop: int, plain: Sequence[str] = ()) -> None:
        """`plain` holds the statements above it that assign something other than a channel."""
        self._code, self.name = code, name
        self._plain = {statement.partition("=")[0].split()[-1]: statement for statement in plain}
        self.edits: list[Edit] = []
        self._arguments: list[str] = []
        self._results: list[_Output] = []
        labels: dict[str, int] = {}
        section, last_input = "", None
        for first, last in code.split(start, stop, *LINE_ENDS):
            if code[first].text in _SECTIONS and code[first + 1].kind == ":":
                section = code[first].text
                labels[section], first = first, first + 2
            if first == last:
                continue
            if section in ("input", "output") and code[first].kind in ("string", "open-quote"):
                section, labels["script"] = "script", first
                self.edits.append(before(code.span(first), f"script:\n{line_start(code.span(first))}"))
            elif section == "input":
                self._input(first, last)
                last_input = code.span(first, last)
            elif section == "output":
                self._output(first, last)
            elif not section and code[first].text == "echo":
                self.edits.append(Edit(code.span(first), "debug"))
        self._pass_globals(start, stop, last_input, min(labels.values(), default=None))
        for span, names, _ in self._results if len(self._results) > 1 else ():
            self.edits += [after(span, f", emit: {name}") for name in names[:1]]

    def _declaration(self, first: int, stop: int) -> str:
        code = self._code
        word = code[first].text
        if word not in ("set", "tuple"):
            return re.sub(r"^(each\s+)?file\b", r"\1path", code.text(first, stop))
        start, stop = (first + 2, stop - 1) if code.partner.get(first + 1) == stop - 1 else (first + 1, stop)
        members = []
        for part in code.split(start, stop, ","):
            text = re.sub(r"^file\b", "path", code.text(*part))
            qualifier = "val" if text.isidentifier() else "path" if text[0] in "'\"" else ""
            members.append(f"{qualifier}({text})" if qualifier and text not in ("stdin", "stdout") else text)
        return f"tuple {', '.join(members)}"

    def _input(self, first: int, last: int) -> None:
        code = self._code
        keyword = min(code.find(first, "from", *LINE_ENDS), last)
        declaration = self._declaration(first, keyword)
        text = "stdin" if code[first].text == "stdin" else declaration
        self.edits.append(Edit(code.span(first, last), text))
        start = keyword + 1
        if keyword == last:  # it read the variable of its own name
            self._arguments += re.findall(r"\w+", declaration)[-1:]
            return
        if code.partner.get(start) == last - 1 and code[start].kind == "(":
            start, last = start + 1, last - 1
        source = apply_edits(code.span(start, last), _old_names(code))
        is_list = code.partner.get(start) == last - 1 or re.search(r"=\s*\[", self._plain.get(source, ""))
        if len(code.split(start, last, ",")) > 1 or re.fullmatch(r"\d+\.\.\d+", source):
            source = f"channel.of({source})"
        elif is_list and code[first].text != "each":
            source = f"channel.fromList({source})"
        self._arguments.append(source)

    def _output(self, first: int, last: int) -> None:
        code = self._code
        stop = min(code.find(first, "into", "optional", "mode", *LINE_ENDS), last)
        if code[first].text == "stdout":
            stop = first + 1
        rest = [code[at].text for at in range(stop, last) if code[at].kind == "name"]
        names = [name for name in rest if name not in ("into", "optional", "mode", "flatten")]
        text = self._declaration(first, stop).rstrip(",") + ", optional: true" * ("optional" in rest)
        self.edits.append(Edit(code.span(first, last), text))
        self._results.append(_Output(code.span(first, last), names, ".flatten()" * ("flatten" in rest)))

    def _pass_globals(self, start: int, stop: int, last_input: Span | None, first_label: int | None) -> None:
        """A DSL1 process could read the script's variables. Now they must be inputs."""
        code = self._code
        declared = " ".join([*self._arguments, *(edit.text for edit in self.edits)])
        words = (code[at] for at in range(start, stop) if not code.is_member(at))
        read = (word.text for word in words if word.kind == "name")
        plain = (name for name in dict.fromkeys(read) if name in self._plain)
        names = [name for name in plain if not re.search(rf"\b{name}\b", declared)]
        lines = [f"{'path' if 'file(' in self._plain[name] else 'val'} {name}" for name in names]
        self._arguments += names
        if lines and last_input:
            margin = margin_of(last_input)
            self.edits.append(after(last_input, "".join(f"\n{margin}{line}" for line in lines)))
        elif lines:
            place = code.span(code.past_newlines(start) if first_label is None else first_label)
            section = ["input:", *lines, *["script:"] * (first_label is None), ""]
            self.edits.append(before(place, f"\n{line_start(place)}".join(section)))

    def statements(self) -> list[str]:
        call = f"{self.name}({', '.join(self._arguments)})"
        lines = [] if len(self._results) == 1 and self._results[0].channels else [call]
        for _, names, operators in self._results:
            if names:
                made = call if len(self._results) == 1 else f"{self.name}.out.{names[0]}"
                lines += [f"{names[0]} = {made}{operators}", *(f"{name} = {names[0]}" for name in names[1:])]
        return lines


def whole_script(code: TokenList) -> list[Edit]:
    """Rewrite the whole script. Gives no edit where a process stands inside an `if`."""
    source, renames = code.source, [*old_calls(code), *_old_names(code)]
    declarations: list[str] = []
    statements: list[str] = []
    plain: list[str] = []
    pieces = list(code.statements(0))
    first = position = len(source.text) - len(source.text.lstrip())
    for start, stop in pieces:
        span = Span(source, position, code[stop].start)  # with the comments above it and beside it
        position, words = code[stop].end, [code[start + step].text for step in range(4)]
        edits: Sequence[Edit] = renames
        if words[0] == "process" and (brace := code.past_newlines(start + 2)) in code.partner:
            process = OldProcess(code, words[1], brace + 1, code.partner[brace], plain)
            edits = [*process.edits, *renames]
            statements += process.statements()
        elif any(code.matches(at, "process", "NAME", "{") for at in range(start, stop)):
            return []
        text = dedent(apply_edits(span, edits)).strip("\n")
        if words[0] == "process" or (words[0] == "def" and words[2] == "("):
            declarations.append(f"\n{text}\n")
        elif words[0] in ("params", "include", "workflow") and (words[1] != "." or words[3] == "="):
            declarations.append(text)
        elif words[0] != "nextflow":
            statements.append(text)
            if re.match(r"(def\s+)?\w+\s*=(?!.*\bchannel\b)", code.text(start, stop), re.I | re.S):
                plain.append(code.text(start, stop))
    if any(code.matches(start, "workflow", "{") for start, _ in pieces):
        statements = []  # it has begun the move to DSL2, and already calls its processes
    body = indent("\n".join(statements), "    ")
    script = "\n".join([*declarations, *[f"\nworkflow {{\n{body}\n}}"] * bool(statements)])
    whole = Span(source, first, code[pieces[-1][1]].start)
    return [Edit(whole, re.sub(r"\n{3,}", "\n\n", script).strip("\n"))]
