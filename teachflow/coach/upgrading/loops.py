"""`for` and `while` loops that `each` can replace."""

from __future__ import annotations

import re

from teachflow.coach.analysis.token_list import TokenList
from teachflow.coach.fixes.edits import after, before, margin_of, removal
from teachflow.coach.upgrading.rewrite import (
    Rewrite,
    Rewrites,
    body_of,
    end_of_block,
    is_changed,
    keywords,
    owner_of,
    variable_uses,
)
from teachflow.diagnostics import Edit, Span

_TYPE = r"(?:(?:def|final|int|long|[A-Z][\w.<>, ]*?)\s+)"
_STEP = r"(?:{0}\+\+|\+\+{0}|{0}\s*\+=\s*1|{0}\s*=\s*{0}\s*\+\s*1)"
_TEST = r"(?P<test><=?)\s*(?P<limit>[^;&|?]+?)\s*"
_BLOCKS = ("if", "else", "try", "catch", "switch")


class _NoEquivalent(Exception):
    """Its text completes "The loop ..."."""


def loops(code: TokenList) -> Rewrites:
    for keyword in keywords(code, "for while"):
        start, stop = body_of(code, keyword)
        span = code.span(keyword, stop)
        try:
            rewrite = _for if code[keyword].text == "for" else _while
            head, edits = rewrite(code, keyword, start, stop)
            edits += _as_closure(code, keyword, start, stop, head)
        except _NoEquivalent as reason:
            yield Rewrite(span, f"The `{code[keyword].text}` loop {reason}.")
        else:
            yield Rewrite(span, f"Replaced a `{code[keyword].text}` loop with a closure.", edits)


def loop_header(code: TokenList, keyword: int) -> tuple[str, str] | None:
    """The variable and the items of `for (x in items)`."""
    closer = code.partner[keyword + 1]
    visiting = re.fullmatch(rf"(?s){_TYPE}?(\w+)\s*(?::|\bin\b).+", code.text(keyword + 2, closer))
    return visiting and (visiting[1], code.operand(code.find(keyword + 2, "in", ":") + 1, closer))


def _for(code: TokenList, keyword: int, start: int, stop: int) -> tuple[str, list[Edit]]:
    header, step = code.text(keyword + 2, code.partner[keyword + 1]), _STEP.format("(?P=name)")
    pattern = rf"{_TYPE}?(?P<name>\w+)\s*=\s*(?P<first>[\w.]+)\s*;\s*(?P=name)\s*{_TEST};\s*{step}"
    if counting := re.fullmatch(pattern, header):
        end = None if re.match(_TYPE, header) else stop  # a declared counter ends with the loop
        return _counting(code, keyword, range(start, stop), end, **counting.groupdict()), []
    if visiting := loop_header(code, keyword):
        return f"{visiting[1]}.each {{ {visiting[0]} ->", []
    raise _NoEquivalent("does not simply count up by one")


def _while(code: TokenList, keyword: int, start: int, stop: int) -> tuple[str, list[Edit]]:
    """Only a loop that counts: its counter is set just above it, and raised on its last line."""
    source = code.source
    if test := re.fullmatch(rf"(?P<name>\w+)\s*{_TEST}", code.text(keyword + 2, code.partner[keyword + 1])):
        name, above = test["name"], source.text[: code[keyword].start]
        setting = re.search(rf"(?m)^[ \t]*({_TYPE}?{name}\s*=\s*([\w.]+))[;\s]+\Z", above)
        stepping = re.compile(rf"[;\s]+({_STEP.format(name)});?(?=\s*\Z)")
        if setting and (step := stepping.search(source.text, code[start].end, code[stop - 1].start)):
            body = range(start, code.index_at(Span(source, *step.span(1))))
            if _jumps(code, start, stop, "continue"):
                raise _NoEquivalent("can skip the line that raises its counter")
            head = _counting(code, keyword, body, stop, first=setting[2], **test.groupdict())
            return head, [removal(Span(source, *setting.span(1))), Edit(Span(source, *step.span()), "")]
    raise _NoEquivalent("does not simply count, so no list says how often it runs")


def _counting(
    code: TokenList, keyword: int, body: range, end: int | None, name: str, first: str, test: str, limit: str
) -> str:
    """`end` is where the loop ends, if its counter outlives it."""
    for each in (name, *re.findall(r"(?<![.\w])[^\W\d]\w*", limit)):
        if any(is_changed(code, at) for at in variable_uses(code, each, body.start, body.stop)):
            raise _NoEquivalent(f"changes `{each}`, on which its test depends")
    if end is not None:
        later = next(variable_uses(code, name, end, end_of_block(code, keyword)), None)
        if later is not None and code[later + 1].kind not in ("=", "in", "->"):
            raise _NoEquivalent(f"has a counter, `{name}`, that is read after it")
    is_literal = first.isdigit() and limit.isdigit()
    bound = limit if re.fullmatch(r"[\w.]+(\(\))?", limit) else f"({limit})"
    each = f"({first}..{'<' * (test == '<')}{bound}).each {{ {name} ->"
    if is_literal and int(first) <= int(limit):
        return each
    if first == "0" and test == "<":
        return f"{bound}.times {{ {name} ->"
    if not code.starts_statement(keyword):
        raise _NoEquivalent("needs braces around it first")
    return f"if ({first} {test} {limit}) {each}"  # a range whose end is below its start counts down


def _as_closure(code: TokenList, keyword: int, start: int, stop: int, head: str) -> list[Edit]:
    breaks = _jumps(code, start, stop, "break")
    can_break = ".each {" in head and code[start].kind == "{" and code[keyword].text == "for"
    if word := "return" if _jumps(code, start, stop, "return") else "break" * bool(breaks and not can_break):
        raise _NoEquivalent(f"ends early with `{word}`, which a closure cannot do; try `find` or `any`")
    for at in range(start, stop):
        if code.matches(at, "NAME", "(") and not code.is_member(at) and is_component(code, code[at].text):
            raise _NoEquivalent(f"calls `{code[at].text}`, which can be called only once; give it a channel")
    going_on, margin = "return false" if breaks else "return", margin_of(code.span(keyword))
    edits = [Edit(code.span(at), going_on) for at in _jumps(code, start, stop, "continue")]
    if breaks:  # `any` stops at the first `true`
        head = ".any {".join(head.rsplit(".each {", 1))
        edits += (Edit(code.span(at), "return true") for at in breaks)
        ending = f"    {going_on}\n{margin}" if code[stop - 2].kind == "newline" else f"; {going_on} "
        edits.append(before(code.span(stop - 1), ending))
    if code[start].kind == "{":
        edits.append(Edit(code.span(keyword, start + 1), head))
    else:
        is_below = code[start - 1].kind == "newline"
        edits.append(Edit(code.span(keyword, code.partner[keyword + 1] + 1), head))
        edits.append(after(code.span(stop - 1), f"\n{margin}}}" if is_below else " }"))
    closer, brace = code.past_newlines(stop), code.bracket_around(keyword, "{")
    if code.partner.get(brace) == closer and code[owner_of(code, brace) - 1].kind == "def":
        edits.append(before(code.span(closer), f"{margin}return null\n"))  # `each` would give its list
    return edits


def is_component(code: TokenList, name: str) -> bool:
    """Whether the name is a process's or a workflow's. One from another file goes by its capitals."""
    return name.isupper() or bool(re.search(rf"\b(process|workflow)\s+{re.escape(name)}\b", code.source.text))


def _jumps(code: TokenList, start: int, stop: int, word: str) -> list[int]:
    """Where `word` stands for this loop, and not for a closure, a loop or a switch inside it."""
    inner = ("for", "while", *("switch",) * (word == "break")) if word != "return" else ()
    found, at = [], start + (code[start].kind == "{")
    while at < stop:
        if code[at].text in inner and at + 1 in code.partner:
            at = body_of(code, at)[1] - 1
        elif code[at].kind == "{" and code[owner_of(code, at)].text not in (*_BLOCKS, "for", "while"):
            at = code.partner.get(at, at)
        elif code[at].text == word and code[at].kind in ("name", "return"):
            found.append(at)
        at += 1
    return found
