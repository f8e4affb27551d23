"""Small rewrites of the learner's code. Each gives no edit where the code has an unexpected form."""

from __future__ import annotations

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import count

from teachflow.coach.analysis.code import Code, covers, option
from teachflow.dataflow import Node
from teachflow.diagnostics import Edit, Source, Span
from teachflow.syntax import nodes as n

_TAKES_A_DOT = (n.Name, n.Call, n.Property, n.Index, n.ListExpr, n.MapExpr, n.Literal, n.Interpolation)


def before(span: Span, text: str) -> Edit:
    return Edit(span._replace(end=span.start), text)


def after(span: Span, text: str) -> Edit:
    return Edit(span._replace(start=span.end), text)


def wrap(span: Span, left: str, right: str) -> list[Edit]:
    return [before(span, left), after(span, right)]


def line_start(span: Span) -> str:
    """What stands before the span on its line."""
    return span.source.text[span.start - span.column + 1 : span.start]


def whole_lines(span: Span) -> Span:
    text = span.source.text
    end = text.find("\n", span.end)
    return Span(span.source, text.rfind("\n", 0, span.start) + 1, len(text) if end < 0 else end)


def margin_of(span: Span) -> str:
    """The indentation of the span's line."""
    return re.split(r"\S", line_start(span))[0]


def line_above(span: Span, text: str) -> Edit:
    """Put a statement before the one at `span`."""
    lead = line_start(span)
    return before(span, f"{text}; " if lead.strip() else f"{text}\n{lead}")


def removal(span: Span) -> Edit:
    """Takes the line away too, if nothing else is on it."""
    line = whole_lines(span)
    if line.text.strip().rstrip(";") == span.text.strip():
        return Edit(line._replace(end=min(line.end + 1, len(span.source.text))), "")
    return Edit(span, "")


def quoted(text: str) -> str:
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'").replace("\t", "\\t") + "'"


def unused_name(wanted: str, span: Span, taken: Container[str] = ()) -> str:
    """A name that the file does not set, since a closure's parameter may not reuse a variable's name."""
    names = (wanted if number == 1 else f"{wanted}{number}" for number in count(1))
    setting = r"(?<![.\w]){0}\s*=[^=~]|set\s*\{{\s*{0}\b|take:[\w\s]*\b{0}\b"
    free = (name for name in names if name not in taken)
    return next(name for name in free if not re.search(setting.format(name), span.source.text))


def operand(expr: n.Expr) -> str:
    """The expression's text, in parentheses unless it can stand before a dot as it is."""
    return expr.span.text if isinstance(expr, _TAKES_A_DOT) else f"({expr.span.text})"


def replace_expression(expr: n.Expr, text: str) -> Edit:
    """Replace an expression. After a bare `$` in a string, the new text gets braces."""
    return Edit(expr.span, f"{{{text}}}" if line_start(expr.span).endswith("$") else text)


def with_method(expr: n.Expr, call: str) -> Edit:
    """`x` becomes `x.call`, and in a string `$x` becomes `${x.call}`."""
    return replace_expression(expr, f"{operand(expr)}.{call}")


def with_options(target: n.Expr | None, **options: str) -> list[Edit]:
    """Set named arguments of a call, a directive, or a bare operator in a pipe."""
    given = {name: option(target, name) if isinstance(target, n.Call) else None for name in options}
    changed = [Edit(entry.value.span, options[name]) for name, entry in given.items() if entry]
    text = ", ".join(f"{name}: {options[name]}" for name, entry in given.items() if not entry)
    if isinstance(target, n.Name):
        return [after(target.span, f"({text})")]
    return [*changed, _adding(target, text)] if text and isinstance(target, n.Call) else changed


def _adding(call: n.Call, text: str) -> Edit:
    arguments = [each.span for each in (*call.args, *call.named)]
    if call.args and isinstance(call.args[-1], n.ClosureExpr) and call.args[-1].span.end == call.span.end:
        arguments.remove(call.args[-1].span)  # it trails the brackets
    if arguments:
        return after(max(arguments, key=lambda span: span.end), f", {text}")
    bracket = call.name_span._replace(start=call.name_span.end, end=call.name_span.end + 1)
    return after(bracket, text) if bracket.text == "(" else before(bracket, f"({text})")


def with_path_options(member: n.Call, **options: str) -> list[Edit]:
    """Set options of a `path` qualifier. The old `file` takes none, so it becomes `path`."""
    renamed = [Edit(member.name_span, "path")] if member.name == "file" else []
    return [*renamed, *with_options(member, **options)]


def step_options(code: Code, step: Node, **options: str) -> list[Edit]:
    return with_options(code.at(step.span), **options)


def argument_of(code: Code, step: Node, place: int) -> n.Expr | None:
    """The expression that gives a step one of its inputs, unless it gives several at once."""
    site = code.at(step.span)
    pipe = site and code.parent(site)
    given = site.args if isinstance(site, n.Call) else ()
    arguments = [arg for arg in given if not isinstance(arg, n.ClosureExpr)]
    if isinstance(site, n.Call) and site.receiver:
        arguments.insert(0, site.receiver)
    elif isinstance(pipe, n.Binary) and pipe.op == "|" and pipe.right is site:
        arguments.insert(0, pipe.left)
    return arguments[place] if len(arguments) == len(step.inputs) else None


def insert_operators(code: Code, step: Node, place: int, *operators: str) -> list[Edit]:
    """Send one of a step's inputs through more operators first."""
    argument = argument_of(code, step, place)
    if argument is None:
        return []
    parent = code.parent(argument)
    if isinstance(parent, n.Binary):
        return [before(parent.right.span, "".join(f"{each} | " for each in operators))]
    if isinstance(parent, n.Call) and parent.receiver is argument:
        lead = line_start(parent.name_span)
        joint = f"\n{lead}" if lead.strip() == "." else "."
        return [before(parent.name_span, "".join(each + joint for each in operators))]
    if step.inputs[place].producer.details.implicit:  # a plain value, and no channel yet
        return []
    if isinstance(argument, _TAKES_A_DOT):
        return [after(argument.span, "".join(f".{each}" for each in operators))]
    return [with_method(argument, ".".join(operators))]


def insert_map(code: Code, step: Node, place: int, name: str, body: str) -> list[Edit]:
    """Send an input through `map { name -> body }` first. In `body`, `{0}` stands for the name."""
    name = unused_name(name, step.span) if step.span else name
    return insert_operators(code, step, place, f"map {{ {name} -> {body.format(name)} }}")


def remove_operator(code: Code, step: Node) -> list[Edit]:
    """Take an operator out of its chain."""
    call = code.call_at(step.span)
    return [Edit(call.span._replace(start=call.receiver.span.end), "")] if call and call.receiver else []


def occurrences(span: Span, pattern: str) -> Iterator[Span]:
    found = re.compile(pattern).finditer(span.source.text, span.start, span.end)
    return (Span(span.source, *match.span()) for match in found)


def double_quoted(string: n.Expr) -> list[Edit]:
    """Change a string's single quotes to double, and keep every character as it was."""
    if not (span := string.span).text.startswith("'"):
        return []
    width = 3 if span.text.startswith("'''") else 1
    ends = [span._replace(end=span.start + width), span._replace(start=span.end - width)]
    special = occurrences(span, r"\\.|\$" if width == 3 else r'\\.|[$"]')
    escapes = [before(each, "\\") for each in special if len(each.text) == 1]
    return [*(Edit(end, '"' * width) for end in ends), *escapes]


def non_overlapping(edits: Iterable[Edit]) -> tuple[Edit, ...]:
    """The edits in reading order, without repeats. Of two that overlap, the first stays."""
    kept: list[Edit] = []
    for edit in sorted(dict.fromkeys(edits), key=lambda each: (each.span.source.name, *each.span[1:])):
        if not kept or kept[-1].span.source is not edit.span.source or kept[-1].span.end <= edit.span.start:
            kept.append(edit)
    return tuple(kept)


def apply_edits(span: Span, edits: Iterable[Edit]) -> str:
    """The span's text, once those of the edits that lie inside it are made."""
    text, position, pieces = span.source.text, span.start, []
    for edit in non_overlapping(each for each in edits if covers(span, each.span)):
        pieces += [text[position : edit.span.start], edit.text]
        position = edit.span.end
    return "".join(pieces) + text[position : span.end]


def edits_in(source: Source, edits: Iterable[Edit]) -> list[Edit]:
    """The edits to this file or cell, also those made for another `Source` object of it."""
    own = (edit for edit in edits if _is_same(edit.span.source, source))
    return [Edit(edit.span._replace(source=source), edit.text) for edit in own]


def edited(source: Source, edits: Iterable[Edit]) -> Source:
    """The source with those of the edits that lie in it. Without any, the source itself."""
    own = edits_in(source, edits)
    return Source(source.name, apply_edits(source.whole, own), source.path) if own else source


def is_at(found: Span, place: Span, edits: Iterable[Edit]) -> bool:
    """Whether `found`, in the edited code, starts in what the edits have made of `place`."""
    start, end = place.start, place.end
    for edit in non_overlapping(edits_in(place.source, edits)):
        growth = len(edit.text) - (edit.span.end - edit.span.start)
        if edit.span.end < place.start:
            start, end = start + growth, end + growth
        elif edit.span.start <= place.end:
            start -= max(place.start - edit.span.start, 0)
            end += growth + max(edit.span.end - place.end, 0)
    return _is_same(found.source, place.source) and start <= found.start < max(end, start + 1)


def _is_same(one: Source, other: Source) -> bool:
    return one.path == other.path if one.path else (one.name, one.path) == (other.name, other.path)


def followed_by(first: Sequence[Edit], second: Sequence[Edit]) -> tuple[Edit, ...] | None:
    """One set of edits, where `second` was made for the code that `first` gives. None if they collide."""
    merged = list(non_overlapping(first))
    for edit in non_overlapping(second)[::-1]:
        source, start, end = edit.span
        for earlier in non_overlapping(each for each in first if edits_in(source, [each])):
            source = earlier.span.source
            inner = start - earlier.span.start, end - earlier.span.start
            if inner[0] >= len(earlier.text):
                shift = len(earlier.text) - (earlier.span.end - earlier.span.start)
                start, end = start - shift, end - shift
            elif inner[1] > 0:
                return None
        merged.append(Edit(Span(source, start, end), edit.text))
    return non_overlapping(merged)
