"""A `switch` as a chain of `if` and `else`."""

from __future__ import annotations

from itertools import pairwise

from teachflow.coach.analysis.token_list import LINE_ENDS, TokenList
from teachflow.coach.fixes.edits import apply_edits, margin_of, removal, unused_name
from teachflow.coach.upgrading.rewrite import (
    Rewrite,
    Rewrites,
    body_of,
    indented,
    keywords,
    replacing,
)
from teachflow.diagnostics import Span

_LEAVING = ("break", "return", "throw", "error", "exit", "continue")


def switches(code: TokenList) -> Rewrites:
    for keyword in keywords(code, "switch"):
        opener, stop = body_of(code, keyword)
        yield _as_ifs(code, keyword, opener, stop - 1)


def _as_ifs(code: TokenList, keyword: int, opener: int, closer: int) -> Rewrite:
    span, source = code.span(keyword, closer + 1), code.source
    margin, header = margin_of(span), (keyword + 2, code.partner[keyword + 1])
    subject, lines = code.operand(*header), []
    if any(code[at].kind == "(" for at in range(*header)):  # a call must still be made only once
        subject = unused_name("choice", span)
        lines.append(f"def {subject} = {code.text(*header)}")
    starts = (at for at in code.level(opener + 1, closer) if code[at - 1].kind in (*LINE_ENDS, "{", ":"))
    labels = [at for at in starts if code.matches(at, "case default")]
    if not labels or code[labels[0]].text != "case" or "default" in [code[at].text for at in labels[:-1]]:
        return Rewrite(span, "The `switch` has a `default` that is not its last case.")
    lines += filter(None, map(str.strip, source.text[code[opener].end : code[labels[0]].start].split("\n")))
    tests: list[str] = []
    word = "if"
    for label, following in pairwise([*labels, closer]):
        if (colon := code.find(label, ":")) >= following:
            return Rewrite(span, "The `switch` has a case with no `:`.")
        is_plain = colon == label + 2 and code[label + 1].kind != "name"
        tests.append(f"{subject} {'==' if is_plain else 'in'} {code.text(label + 1, colon)}")
        statements = code.split(colon + 1, following, *LINE_ENDS)
        if not statements and following != closer:
            continue
        last = statements[-1][0] if statements else colon
        breaks = [at for at in range(colon, following) if code.matches(at, "break")]
        if breaks not in ([], [last]):
            return Rewrite(span, "The `switch` has a `break` in the middle of a case.")
        if following != closer and code[last].text not in _LEAVING:
            return Rewrite(span, "A case of the `switch` runs on into the next one.")
        head = f"{word} ({' || '.join(tests)})" if code[label].text == "case" else "else"
        case = Span(source, code[colon].end, code[following].start)
        lines += [f"{head} {{{_body(case, list(map(code.span, breaks)), margin)}", "}"]
        tests, word = [], "else if"
    return replacing(span, f"\n{margin}".join(lines), "Replaced a `switch` with `if` and `else`.")


def _body(case: Span, breaks: list[Span], margin: str) -> str:
    """A case's code and comments, without `break`, on new lines that are one level inside `margin`."""
    text = apply_edits(case, map(removal, breaks)).strip().rstrip(";")
    first = case._replace(start=case.end - len(case.text.lstrip()))
    return f"\n{margin}    {indented(first, margin + '    ', text)}" if text else ""
