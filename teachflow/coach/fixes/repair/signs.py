"""Candidates that insert, delete or replace one sign."""

from __future__ import annotations

from collections.abc import Iterator

from teachflow.coach.analysis.token_list import LINE_ENDS, TokenList
from teachflow.coach.fixes.edits import before
from teachflow.coach.fixes.repair.candidate import LIKELY, POSSIBLE, UNLIKELY, Candidate, Site, shown
from teachflow.diagnostics import Edit, Span
from teachflow.syntax.parsing.lexer import VALUE_ENDS

_STARTS = ("name", "number", "string", "true", "false", "null", "open-quote", "(", "[", "{", "!", "-", "new")
_JOBS = {
    ",": "A comma separates the values in a call or a list.",
    ":": "A colon follows the name of an option, a key or a section.",
    ".": "A dot joins a method or an operator to what comes before it.",
    "=": "`=` gives a value to a variable or a setting.",
    "==": "`==` compares two values, and `=` sets one.",
    "!=": "`!=` means that two values differ.",
    "->": "In a closure, `->` stands between the names and the code.",
    ";": "Names under a label such as `take:`, or in an `include`, have a new line or `;` between them.",
    "|": "`|` passes a channel on to the next step.",
    "": "A directive is only a name, a space and a value.",
}
# What is typed, what may be meant, and how likely that is.
_SWAPS = {
    "=>": [("->", LIKELY), (":", POSSIBLE)],
    "<-": [("=", LIKELY), ("->", POSSIBLE)],
    ":=": [("=", LIKELY)],
    "===": [("==", LIKELY)],
    "<>": [("!=", LIKELY)],
    "%>%": [("|", LIKELY)],
    "|>": [("|", LIKELY)],
    "==": [("=", POSSIBLE)],
    "=": [(":", LIKELY), ("", LIKELY), ("==", POSSIBLE), ("->", UNLIKELY)],
    ":": [("=", LIKELY), ("", LIKELY), ("->", UNLIKELY)],
    ",": [(";", POSSIBLE)],
    ";": [(",", LIKELY), (":", POSSIBLE)],
}


def signs(site: Site) -> Iterator[Candidate]:
    for at in site.near:
        yield from _swaps(site.tokens, at)
        yield from _insertions(site, at)


def _swaps(tokens: TokenList, at: int) -> Iterator[Candidate]:
    previous, kind, following = (tokens[at + step].kind for step in (-1, 0, 1))
    if (kind in (",", ".", ":") and previous != "newline") or kind == "..":
        has_one_side = (following in _STARTS) != (previous in VALUE_ENDS)
        if kind in ("..", previous) or has_one_side or following == "(":
            extra = tokens.span(at)._replace(end=tokens[at].start + 1)
            title = f"The `{extra.text}` after {shown(tokens, at - 1)} is one too many"
            yield Candidate([Edit(extra, "")], title, _JOBS[extra.text])
    for width in (1, 2, 3):
        typed = tokens.text(at, at + width)
        for meant, rank in _SWAPS.get(typed, ()) if tokens[at].kind != "text" else ():
            span = Span(tokens.source, tokens[at - 1].end, tokens[at + width].start)
            if at and "\n" not in span.text and (meant or tokens.starts_statement(at - 1)):
                fault = f"should be `{meant}`" if meant else "does not belong there"
                title = f"The `{typed}` after {shown(tokens, at - 1)} {fault}"
                edit = Edit(span, _spaced(meant, tokens[at + width].kind in LINE_ENDS))
                yield Candidate([edit], title, _JOBS[meant], rank)


def _spaced(sign: str, ends_line: bool = False) -> str:
    return (sign if sign in (",", ":", ";", "") else f" {sign}") + " " * (not ends_line)


def _insertions(site: Site, at: int) -> Iterator[Candidate]:
    """After the token at `at`."""
    tokens = site.tokens
    left, right = tokens[at], tokens[tokens.past_newlines(at + 1)]
    if left.kind not in VALUE_ENDS or tokens[at - 1].kind == "$":
        return
    gap = tokens.gap_after(at)
    ends_line = tokens[at + 1].kind == "newline"
    is_apart = bool(gap.text) or left.kind != "name" or right.kind not in ("(", "[")
    ranks = {}
    if right.kind in _STARTS and is_apart:
        ranks[","] = LIKELY
    # A colon would hide an unknown name, by making a key of it.
    opener = tokens.bracket_around(at)
    is_argument = tokens[opener].kind == "(" and _takes_no_options(tokens[opener - 1].text)
    is_unknown = is_argument or (site.error.name == left.text and not tokens.starts_statement(at))
    if left.kind == "name" and tokens[at - 1].kind != "." and is_apart and not is_unknown:
        ranks[":"] = LIKELY if left.text == right.text or _is_among_keys(tokens, at) else POSSIBLE
    elif left.kind == "string" and _is_among_keys(tokens, at):
        ranks[":"] = LIKELY
    if right.kind == "name" and tokens[tokens.past_newlines(at + 1) + 1].kind in ("(", "{"):
        ranks["."] = LIKELY
    elif right.kind == "name" and not (tokens.starts_statement(at) or ends_line):
        ranks["."] = POSSIBLE
    if left.kind in ("name", "]", ")") and right.kind in (*_STARTS, "if", "def") and is_apart:
        ranks["->"] = LIKELY
        if not ends_line:
            ranks["="] = LIKELY if tokens.starts_statement(at) else POSSIBLE
    for sign, rank in ranks.items():
        if sign == ".":
            edit = before(tokens.span(tokens.past_newlines(at + 1)), ".") if ends_line else Edit(gap, ".")
        else:
            edit = Edit(gap._replace(end=gap.start) if ends_line else gap, _spaced(sign, ends_line))
        title = f"A `{sign}` is missing after {shown(tokens, at)}"
        yield Candidate([edit], title, _JOBS[sign], rank)


def _takes_no_options(function: str) -> bool:
    return function.isupper() or function in ("of", "value", "tuple", "println", "mix", "concat")


def _is_among_keys(tokens: TokenList, at: int) -> bool:
    """Whether it starts an entry, in brackets where another entry has a colon."""
    opener = tokens.bracket_around(at)
    starts_entry = tokens[at - 1].kind in ("[", "(", ",", "newline")
    has_keys = tokens[opener].kind in ("[", "(") and tokens[tokens.find(opener + 1, ":")].kind == ":"
    return starts_entry and has_keys
