"""Groovy that older tutorials use, and that the strict syntax has dropped."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise
from textwrap import dedent, indent

from teachflow.coach.analysis.token_list import LINE_ENDS, TokenList
from teachflow.coach.context import RuleContext
from teachflow.coach.fixes.edits import margin_of
from teachflow.coach.rule import Notes, note, rule
from teachflow.diagnostics import Span
from teachflow.diagnostics.notes import Edit

_TYPE = r"(?:(?:def|final|int|[A-Z]\w*)\s+)?"
_STEP = r"(?:{0}\+\+|\+\+{0}|{0}\s*\+=\s*1|{0}\s*=\s*{0}\s*\+\s*1)"
_DROPPED = "Older tutorials use it, but Nextflow's strict syntax has dropped it."


def _block_after(code: TokenList, keyword: int) -> tuple[int, int] | None:
    """The braces of `keyword (...) { ... }`."""
    if code[keyword + 1].kind != "(" or keyword + 1 not in code.partner:
        return None
    brace = code.past_newlines(code.partner[keyword + 1] + 1)
    return (brace, code.partner[brace]) if code[brace].kind == "{" and brace in code.partner else None


def _header(code: TokenList, keyword: int) -> str:
    return code.text(keyword + 2, code.partner[keyword + 1])


def _keywords(context: RuleContext, *codes: str) -> Iterator[tuple[TokenList, int]]:
    """Each `for (`, `while (` or `switch (` of a source that has one. The parser may stop at the first."""
    words = {code.removesuffix("-loop") for code in codes}
    for source in dict.fromkeys(span.source for _, span in context.problems(*codes)):
        code = TokenList(source)
        found = (at for at in range(len(code)) if code[at].text in words and code[at + 1].kind == "(")
        yield from ((code, at) for at in found if code[at].kind == "name" and code.starts_statement(at))


@rule("loop", one_per_file=True)
def loop(context: RuleContext) -> Notes:
    for code, keyword in _keywords(context, "for-loop", "while-loop"):
        block = _block_after(code, keyword)
        jumps = block and any(code[at].text in ("break", "continue", "return") for at in range(*block))
        rewrite = _for if code[keyword].text == "for" else _while
        yield note(
            f"Nextflow has no `{code[keyword].text}` loop",
            f"{_DROPPED} A process needs no loop: it runs once for each item of its channel.",
            code.span(keyword),
            "For a list, use `each`, or `collect`, `findAll` and `find` to get a result. For tasks, use a"
            " channel.",
            rewrite(code, keyword, *block) if block and not jumps else [],
        )


def _for(code: TokenList, keyword: int, opener: int, closer: int) -> list[Edit]:
    header = _header(code, keyword)
    step = _STEP.format(r"\1")
    if counting := re.fullmatch(rf"{_TYPE}(\w+)\s*=\s*(\w+)\s*;\s*\1\s*(<=?)\s*([^;]+);\s*{step}", header):
        name, items = counting[1], _range(*counting.groups()[1:])
    elif visiting := re.fullmatch(rf"(?s){_TYPE}(\w+)\s*(?::|\bin\b).+", header):
        name, items = (
            visiting[1],
            code.operand(code.find(keyword + 2, "in", ":") + 1, code.partner[keyword + 1]),
        )
    else:
        return []
    text = code.source.text
    is_channel = re.search(rf"\b{re.escape(items)}\s*=\s*[cC]hannel\b", text) or items.lower().startswith(
        "channel."
    )
    call = re.fullmatch(rf"(\w+)\(\s*{name}\s*\)(\.view\(\))?", code.text(opener + 1, closer).strip())
    if call and (call[1].isupper() or re.search(rf"\bprocess\s+{call[1]}\b", text)):
        feed = items if is_channel else f"channel.fromList({items})"
        return [Edit(code.span(keyword, closer + 1), f"{call[1]}({feed}){call[2] or ''}")]
    return [
        Edit(code.span(keyword, opener + 1), f"{items}.{'subscribe' if is_channel else 'each'} {{ {name} ->")
    ]


def _range(start: str, test: str, limit: str) -> str:
    return f"({start}..{'<' * (test == '<')}{limit.strip()})"


def _while(code: TokenList, keyword: int, opener: int, closer: int) -> list[Edit]:
    """Only a loop that counts: its counter is set just above it, and raised on its last line."""
    test = re.fullmatch(r"(\w+)\s*(<=?)\s*([^&|]+)", _header(code, keyword))
    if not test:
        return []
    source, name = code.source, test[1]
    start = re.search(rf"\b{_TYPE}{name}\s*=\s*(\w+)[;\s]+\Z", source.text[: code[keyword].start])
    step = re.compile(rf"[;\s]+{_STEP.format(name)};?(?=\s*\Z)").search(
        source.text, code[opener].end, code[closer].start
    )
    if not (start and step):
        return []
    head = f"{_range(start[1], test[2], test[3])}.each {{ {name} ->"
    return [Edit(Span(source, start.start(), code[opener].end), head), Edit(Span(source, *step.span()), "")]


@rule("switch", one_per_file=True)
def switch(context: RuleContext) -> Notes:
    for code, keyword in _keywords(context, "switch"):
        block = _block_after(code, keyword)
        edits = _as_ifs(code, keyword, *block) if block else []
        yield note("Nextflow has no `switch`", _DROPPED, code.span(keyword), "Use `if` and `else`.", edits)


def _as_ifs(code: TokenList, keyword: int, opener: int, closer: int) -> list[Edit]:
    subject = code.operand(keyword + 2, code.partner[keyword + 1])
    labels = [at for at in code.level(opener + 1, closer) if code[at].text in ("case", "default")]
    branches: list[str] = []
    tests: list[str] = []
    for label, following in pairwise([*labels, closer]):
        colon = code.find(label, ":")
        if colon >= following:
            return []
        if code[label].text == "case":
            is_plain = colon == label + 2 and code[label + 1].kind != "name"
            tests.append(f"{subject} {'==' if is_plain else 'in'} {code.text(label + 1, colon)}")
        body = dedent(code.source.text[code[colon].end : code[following].start]).strip()
        if not body:
            continue
        if following != closer and not re.search(r"\b(break|return|throw|error)\b.*\Z", body):
            return []  # it falls through to the next case
        head = f"if ({' || '.join(tests)}) " if code[label].text == "case" else ""
        body = indent(re.sub(r"[;\s]*\bbreak;?\Z", "", body), "    ")
        branches.append(f"{head}{{\n{body}\n}}")
        tests = []
    margin = margin_of(code.span(keyword))
    text = indent("\nelse ".join(branches), margin).lstrip()
    return [Edit(code.span(keyword, closer + 1), text)] if text.startswith("if") else []


@rule("import", one_per_file=True)
def import_(context: RuleContext) -> Notes:
    for error, span in context.problems("import"):
        named = re.fullmatch(r"(?:static\s+)?((?:\w+\.)+(\w+))(?:\s+as\s+(\w+))?", error.name)
        if not named and "." not in error.name:
            cause = "That is Python. Python code goes in a process's script, under `#!/usr/bin/env python3`."
            yield note("Nextflow has no `import`", cause, span, "For another Nextflow file, use `include`.")
            continue
        edits = list(_in_full(span, named[3] or named[2], named[1])) if named else []
        advice = "Remove the line, and write the class's full name where it is used."
        yield note("Nextflow has no `import`", _DROPPED, span, advice, edits)


def _in_full(statement: Span, name: str, full: str) -> Iterator[Edit]:
    code = TokenList(statement.source)
    yield Edit(
        statement._replace(
            end=code[code.past_newlines(code.find(code.index_at(statement), *LINE_ENDS))].start
        ),
        "",
    )
    for at in range(len(code)):
        if code[at].text == name and code[at].start >= statement.end and code[at - 1].kind != ".":
            yield Edit(code.span(at), full)


@rule("increment")
def increment(context: RuleContext) -> Notes:
    for error, span in context.problems("increment"):
        code, sign = TokenList(span.source), error.name
        places = [
            at
            for at in range(len(code))
            if code.text(at, at + 2) in ("++", "--") and code[at + 2].kind in (*LINE_ENDS, "}", "end")
        ]
        yield note(
            f"Nextflow has no `{sign}`",
            _DROPPED,
            span,
            f"Write `{sign[0]}= 1`, as a statement of its own.",
            [Edit(code.span(at, at + 2), f" {code[at].text}= 1") for at in places],
        )


@rule("spread")
def spread(context: RuleContext) -> Notes:
    for _, span in context.problems("spread"):
        code = TokenList(span.source)
        star = code.index_at(span)
        opener = max((at for at, closer in code.partner.items() if at < star < closer), default=-1)
        edits = _as_sum(code, opener) if code[opener].kind == "[" else []
        yield note(
            "Nextflow has no spread operator `*`", _DROPPED, span, "Join lists or maps with `+`.", edits
        )


def _as_sum(code: TokenList, opener: int) -> list[Edit]:
    terms = []
    for start, stop in code.split(opener + 1, code.partner[opener], ",", "newline"):
        if code[start].kind == "*":
            terms.append(code.operand(start + 1 + (code[start + 1].kind == ":"), stop))
        else:
            terms.append(f"[{code.text(start, stop)}]")
    text, stop = " + ".join(terms).replace("] + [", ", "), code.partner[opener] + 1
    return [Edit(code.span(opener, stop), f"({text})" if code[stop].kind in (".", "[") else text)]
