"""Finds Python in a source's tokens, and gives the Nextflow for it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from teachflow.coach.analysis.token_list import LINE_ENDS, TokenList
from teachflow.coach.fixes.edits import after, apply_edits, line_start
from teachflow.diagnostics import Edit, Source, Span
from teachflow.syntax.parsing.brackets import CLOSERS

_WORDS = {"True": "true", "False": "false", "None": "null", "and": "&&", "or": "||", "elif": "else if"}
_PHRASES = {("not", "in"): "!in", ("is", "not"): "!=", ("is", "None"): "== null"}
_FUNCTIONS = {
    "len": "size",
    "str": "toString",
    "int": "toInteger",
    "float": "toFloat",
    "list": "toList",
    "sorted": "toSorted",
    "reversed": "reverse",
    "enumerate": "withIndex",
    "abs": "abs",
    "round": "round",
}
_METHODS = {
    "upper": "toUpperCase",
    "lower": "toLowerCase",
    "startswith": "startsWith",
    "endswith": "endsWith",
    "lstrip": "stripLeading",
    "rstrip": "stripTrailing",
    "splitlines": "readLines",
    "isdigit": "isInteger",
    "extend": "addAll",
    "keys": "keySet",
    "items": "entrySet",
}


class Habit(NamedTuple):
    python: str
    nextflow: str
    edits: list[Edit]


def habits_in(source: Source) -> Iterator[Habit]:
    code = TokenList(source)
    finders = (
        _comment,
        _block,
        _word,
        _f_string,
        _lambda,
        _function,
        _method,
        _dictionary,
        _slice,
        _comprehension,
        _conditional,
    )
    for at in range(len(code)):
        if habit := next(filter(None, (find(code, at) for find in finders)), None):
            yield habit


def _comment(code: TokenList, at: int) -> Habit | None:
    token = code[at]
    if token.kind != "error" or token.text[0] != "#" or token.text[:2] == "#!" or code[at - 1].kind == "${":
        return None
    return Habit("# comment", "// comment", [Edit(Span(code.source, token.start, token.start + 1), "//")])


def _word(code: TokenList, at: int) -> Habit | None:
    word = code[at].text
    is_key = code[at - 1].kind in ("[", "(", ",") and code[at + 1].kind == ":"
    if code[at].kind != "name" or code.is_member(at) or is_key:
        return None
    if phrase := _PHRASES.get((word, code[at + 1].text)):
        return Habit(code.text(at, at + 2), phrase, [Edit(code.span(at, at + 2), phrase)])
    if code[at - 1].text == "is" and word in ("not", "None"):
        return None
    if word == "not":
        stop = code.find(at + 1, "and", "or", ":", ",", *LINE_ENDS)
        if not code.is_chain(at + 1, stop):
            return Habit("not", "!", [Edit(_up_to(code, at, at + 1), "!("), after(code.span(stop - 1), ")")])
        return Habit("not", "!", [Edit(_up_to(code, at, at + 1), "!")])
    return Habit(word, _WORDS[word], [Edit(code.span(at), _WORDS[word])]) if word in _WORDS else None


def _up_to(code: TokenList, at: int, following: int) -> Span:
    return Span(code.source, code[at].start, code[following].start)


def _f_string(code: TokenList, at: int) -> Habit | None:
    string = code[at + 1]
    if code[at].text != "f" or string.kind not in ("string", "open-quote") or string.start != code[at].end:
        return None
    span = code.span(at, code.partner.get(at + 1, at + 1) + 1)
    width = 3 if string.text[:3] in ("'''", '"""') else 1
    text = span.text[1 + width : -width]
    text = re.sub(r'(?<!\\)"', r'\\"', text) if width == 1 else text
    text = re.sub(r"\{([^{}]+):([.\d]*[fde])\}", r"{String.format('%\2', \1)}", text)
    text = re.sub(r"\{\{|\}\}|\$?\{", lambda brace: brace[0][0] if brace[0] in ("{{", "}}") else "${", text)
    inner = Source("", '"' * width + text + '"' * width)  # its placeholders may hold more Python
    edits = (edit for habit in habits_in(inner) for edit in habit.edits)
    return Habit('f"{x}"', '"${x}"', [Edit(span, apply_edits(Span(inner, 0, len(inner.text)), edits))])


def _lambda(code: TokenList, at: int) -> Habit | None:
    colon = code.find(at, ":", *LINE_ENDS) if code[at].text == "lambda" else at
    if code[colon].kind != ":" or colon == at:
        return None
    stop = code.find(colon, ",", *LINE_ENDS)
    head, tail = code.span(at, colon + 1), after(code.span(stop - 1), " }")
    opening = f"{{ {code.text(at + 1, colon)} ->"
    if code.partner.get(at - 1) == stop and code[at - 1].kind == "(" and code[at - 3].kind == ".":
        head, opening, tail = code.span(at - 1, colon + 1), f" {opening}", Edit(code.span(stop), " }")
    return Habit("lambda x: ...", "{ x -> ... }", [Edit(head, opening), tail])


def _function(code: TokenList, at: int) -> Habit | None:
    name = code[at].text
    if name not in (*_FUNCTIONS, "range") or code.is_member(at) or not code.matches(at + 1, "("):
        return None
    closer = code.partner[at + 1]
    arguments = code.split(at + 2, closer, ",")
    if not arguments or re.search(rf"\bdef\s+{name}\b", code.source.text):
        return None
    if name == "range" and len(arguments) <= 2:
        comma = [Edit(_up_to(code, arguments[0][1], arguments[1][0]), "..<")] if arguments[1:] else []
        return Habit("range(n)", "(0..<n)", [Edit(code.span(at, at + 2), "(" if comma else "(0..<"), *comma])
    if name == "range" or len(arguments) > 1:
        return None
    call = f".{_FUNCTIONS[name]}()"
    opening, closing = ("", "") if code.is_chain(*arguments[0]) else "()"
    edits = [Edit(code.span(at, at + 2), opening), Edit(code.span(closer), closing + call)]
    return Habit(f"{name}(x)", f"x{call}", edits)


def _method(code: TokenList, at: int) -> Habit | None:
    name = code[at].text
    if name not in _METHODS or not code.is_member(at) or code[at + 1].kind != "(":
        return None
    return Habit(f".{name}()", f".{_METHODS[name]}()", [Edit(code.span(at), _METHODS[name])])


def _dictionary(code: TokenList, at: int) -> Habit | None:
    if not (code.matches(at, "{") and code.matches(code.past_newlines(at + 1), "STRING", ":")):
        return None
    return Habit("{'a': 1}", "[a: 1]", [Edit(code.span(at), "["), Edit(code.span(code.partner[at]), "]")])


def _slice(code: TokenList, at: int) -> Habit | None:
    if not code.matches(at - 1, "NAME ) ] STRING", "[") or code.gap_after(at - 1).text:
        return None
    colon, closer = code.find(at + 1, ":", "?"), code.partner[at]
    if code[colon].kind != ":":
        return None
    start, stop = code.text(at + 1, colon), code.text(colon + 1, closer)
    text = f"[{start or 0}..<{stop}]" if stop else f"[{start or 0}..-1]"
    return Habit("x[1:3]", "x[1..<3]", [Edit(code.span(at, closer + 1), text)])


def _comprehension(code: TokenList, at: int) -> Habit | None:
    loop = code.find(at + 1, "for") if code.matches(at, "[") else at
    if loop == at or code[loop].text != "for" or code[within := code.find(loop, "in")].kind != "in":
        return None
    test, closer, names = code.find(within, "if"), code.partner[at], code.text(loop + 1, within)
    kept = f".findAll {{ {names} -> {code.text(test + 1, closer)} }}" if test < closer else ""
    text = f"{code.operand(within + 1, test)}{kept}.collect {{ {names} -> {code.text(at + 1, loop)} }}"
    return Habit("[y for x in xs]", "xs.collect { x -> y }", [Edit(code.span(at, closer + 1), text)])


def _conditional(code: TokenList, at: int) -> Habit | None:
    if code[at].kind != "if" or code.starts_statement(at) or code[at - 1].kind == "else":
        return None
    otherwise = code.find(at, "else", "{", *LINE_ENDS)
    if code[otherwise].kind != "else":
        return None
    start = at
    while start and code[start - 1].kind not in (*LINE_ENDS, *CLOSERS, ",", "=", "->", ":", "return"):
        start = code.opener.get(start - 1, start - 1)
    text = f"{code.text(at + 1, otherwise)} ? {code.text(start, at)} :"
    return Habit("a if test else b", "test ? a : b", [Edit(code.span(start, otherwise + 1), text)])


def _block(code: TokenList, at: int) -> Habit | None:
    """A line that ends in a colon, with its indented lines."""
    word = code[at].text
    if word not in ("if", "elif", "else", "for", "def") or not code.starts_statement(at):
        return None
    colon = code.find(at, *LINE_ENDS) - 1
    colon -= code[colon].kind == "error"  # a `#` comment
    if code[colon].kind != ":":
        return None
    margin = line_start(code.span(at))
    end = re.compile(rf"\s*\n(?=[ \t]{{0,{len(margin)}}}\S)|\s*\Z").search(code.source.text, code[colon].end)
    assert end
    edits = [Edit(code.span(colon), " {")]
    if word == "for":
        within = code.find(at, "in")
        opening, closing = ("", "") if code.is_chain(within + 1, colon) else "()"
        each = f"{closing}.each {{ {code.text(at + 1, within)} ->"
        edits = [Edit(_up_to(code, at, within + 1), opening), Edit(code.span(colon), each)]
    elif word in ("if", "elif"):
        edits = [Edit(_up_to(code, at, at + 1), f"{_WORDS.get(word, word)} ("), Edit(code.span(colon), ") {")]
    closing_brace = Edit(Span(code.source, end.start(), end.start()), f"\n{margin}}}")
    form = "xs.each { x -> ... }" if word == "for" else f"{_WORDS.get(word, word)} ... {{ ... }}"
    return Habit(f"{word} ...:", form, [*edits, closing_brace])
