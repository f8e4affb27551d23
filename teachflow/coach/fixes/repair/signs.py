"""Candidates that insert, delete or replace one sign, bracket or quote."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from teachflow.coach.analysis.token_list import LINE_ENDS, TokenList
from teachflow.coach.fixes.edits import after, before, line_start, margin_of, occurrences, whole_lines
from teachflow.coach.fixes.repair.candidate import LIKELY, POSSIBLE, UNLIKELY, Candidate, Site
from teachflow.diagnostics import Span
from teachflow.diagnostics.notes import Edit
from teachflow.support.wording import one_line
from teachflow.syntax.error_details import Unclosed

_VALUES = ("name", "number", "string", "true", "false", "null")
_ENDS = (*_VALUES, "close-quote", ")", "]", "}")
_STARTS = (*_VALUES, "open-quote", "(", "[", "{", "!", "-", "new")
_PAIRS = {"(": ")", "[": "]", "{": "}"}
_JOBS = {
    ",": "A comma separates the values in a call or a list.",
    ":": "A colon follows the name of an option, a key or a section.",
    ".": "A dot joins a method or an operator to what comes before it.",
    "=": "`=` gives a value to a variable or a setting.",
    "==": "`==` compares two values, and `=` sets one.",
    "!=": "`!=` means that two values differ.",
    "->": "In a closure, `->` stands between the names and the code.",
    ";": "Between the braces of `include`, `;` separates the names.",
    "|": "`|` passes a channel on to the next step.",
    "": "A directive is only a name, a space and a value.",
}
_BRACKETS = "Every bracket needs a partner of the same kind."
_QUOTES = "Text starts and ends with the same kind of quote."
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
    yield from _quotes(site)
    yield from _brackets(site)
    for at in site.near:
        yield from _swaps(site.tokens, at)
        yield from _insertions(site, at)


def _swaps(tokens: TokenList, at: int) -> Iterator[Candidate]:
    if (tokens[at].kind in (",", ".", ":") and tokens[at - 1].kind != "newline") or tokens[at].kind == "..":
        is_doubled = tokens[at].kind in ("..", tokens[at - 1].kind)
        if (
            is_doubled
            or (tokens[at + 1].kind in _STARTS) != (tokens[at - 1].kind in _ENDS)
            or tokens[at + 1].kind == "("
        ):
            extra = tokens.span(at)._replace(end=tokens[at].start + 1)
            title = f"The `{extra.text}` after {_shown(tokens, at - 1)} is one too many"
            yield Candidate([Edit(extra, "")], "punctuation", title, _JOBS[extra.text])
    for width in (1, 2, 3):
        typed = tokens.text(at, at + width)
        for meant, rank in _SWAPS.get(typed, ()) if tokens[at].kind != "text" else ():
            span = Span(tokens.source, tokens[at - 1].end, tokens[at + width].start)
            if at and "\n" not in span.text and (meant or tokens.starts_statement(at - 1)):
                title = f"The `{typed}` after {_shown(tokens, at - 1)} " + (
                    f"should be `{meant}`" if meant else "does not belong there"
                )
                edit = Edit(span, _spaced(meant, tokens[at + width].kind in LINE_ENDS))
                yield Candidate([edit], "punctuation", title, _JOBS[meant], rank)


def _spaced(sign: str, ends_line: bool = False) -> str:
    return (sign if sign in (",", ":", ";", "") else f" {sign}") + " " * (not ends_line)


def _insertions(site: Site, at: int) -> Iterator[Candidate]:
    """After the token at `at`."""
    tokens = site.tokens
    left, right = tokens[at], tokens[tokens.past_newlines(at + 1)]
    if left.kind not in _ENDS or tokens[at - 1].kind == "$":
        return
    gap = Span(tokens.source, left.end, tokens[at + 1].start)
    ends_line = tokens[at + 1].kind == "newline"
    is_apart = bool(gap.text) or left.kind != "name" or right.kind not in ("(", "[")
    ranks = {}
    if right.kind in _STARTS and is_apart:
        ranks[","] = LIKELY
    # A colon would hide an unknown name, by making a key of it.
    is_value = site.error.name == left.text or _takes_no_options(tokens[_opener_of(tokens, at) - 1].text)
    is_unknown = is_value and not tokens.starts_statement(at) and tokens[_opener_of(tokens, at)].kind != "["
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
        title = f"A `{sign}` is missing after {_shown(tokens, at)}"
        yield Candidate([edit], "punctuation", title, _JOBS[sign], rank)


def _opener_of(tokens: TokenList, at: int) -> int:
    return max((each for each, closer in tokens.partner.items() if each < at < closer), default=-1)


def _takes_no_options(function: str) -> bool:
    return function.isupper() or function in ("of", "value", "tuple", "println", "mix", "concat")


def _is_among_keys(tokens: TokenList, at: int) -> bool:
    """Whether it starts an entry, in brackets where another entry has a colon."""
    opener = _opener_of(tokens, at)
    starts_entry = tokens[at - 1].kind in ("[", "(", ",", "newline")
    return (
        starts_entry
        and tokens[opener].kind in ("[", "(")
        and tokens[tokens.find(opener + 1, ":")].kind == ":"
    )


def _brackets(site: Site) -> Iterator[Candidate]:
    tokens = site.tokens
    counts = Counter(tokens[at].kind.removeprefix("$") for at in range(len(tokens)))
    lacks = {opener: counts[opener] - counts[closer] for opener, closer in _PAIRS.items()}
    lacks |= {_PAIRS[opener]: -excess for opener, excess in lacks.items()}
    partners = _PAIRS | {closer: opener for opener, closer in _PAIRS.items()}
    missing = [partners[kind] for kind, excess in lacks.items() if excess > 0]
    if not missing:
        return
    unclosed = site.error.details if isinstance(site.error.details, Unclosed) else None
    if unclosed and unclosed.closer in missing and (end := _end_of_block(site.span, unclosed.closer)):
        title = f"The `{unclosed.opener}` on line {site.span.line} is never closed"
        yield Candidate([end], "unclosed", title, _BRACKETS)
    heads = (
        occurrences(site.source.whole, r"(?m)^( *)[a-z].*[\w)](?=\n+\1 +[^\s.|])") if "{" in missing else ()
    )
    for head in islice(heads, 10):  # a line with a block indented below it
        title = f"A `{{` is missing after `{one_line(head.text.strip())}`"
        yield Candidate([after(head, " {")], "unclosed", title, _BRACKETS, LIKELY - 1)
    for at in dict.fromkeys([*site.near, *_out_of_line(tokens)]):
        kind, span = tokens[at].kind, tokens.span(at)
        if lacks.get(kind, 0) > 0:
            lines = whole_lines(span)
            extra = lines._replace(end=lines.end + 1) if lines.text.strip() == kind else span
            rank = POSSIBLE if kind in _PAIRS else LIKELY  # people open a bracket on purpose
            yield Candidate([Edit(extra, "")], "unclosed", f"This `{kind}` has no partner", _BRACKETS, rank)
        for other in missing if kind in partners else ():
            if (other in _PAIRS) == (kind in _PAIRS) and other != kind:
                title, rank = f"This `{kind}` should be `{other}`", POSSIBLE if kind in _PAIRS else LIKELY
                yield Candidate([Edit(span, other)], "unclosed", title, _BRACKETS, rank)
        for bracket in missing:
            if _may_follow(site, at, bracket):
                gap = Span(site.source, span.end, tokens[at + 1].start)
                edit = after(span, f" {bracket}" if bracket in "{}" else bracket)
                title = f"A `{bracket}` is missing after {_shown(tokens, at)}"
                # `}` has a space before it, and so leaves one behind.
                is_marked = bracket == "}" and gap.text and tokens[at + 1].kind == "."
                edit = Edit(gap, edit.text) if is_marked else edit
                yield Candidate([edit], "unclosed", title, _BRACKETS, LIKELY - bool(is_marked))


def _may_follow(site: Site, at: int, bracket: str) -> bool:
    kind, following = site.tokens[at].kind, site.tokens[at + 1].kind
    if bracket == "{":
        return kind in ("name", ")", "else") and (
            following == "newline" or site.tokens[at + 2].kind in (",", "->", ".")
        )
    if bracket in _PAIRS:
        return (
            kind not in ("newline", "text", "open-quote", "$") and site.tokens.span(at).line == site.span.line
        )
    return kind in (*_ENDS, "(", "[", ":") and following != "text"


def _out_of_line(tokens: TokenList) -> Iterator[int]:
    """Closing brackets that are doubled, or do not stand under the line that they close."""
    closers = [closer for closer in tokens.partner.values() if tokens[closer].kind in _PAIRS.values()]
    yield from islice(
        (at for at in closers if tokens[at + 1].start == tokens[at].end and tokens.text(at, at + 2) == "}}"),
        3,
    )
    openers = {closer: opener for opener, closer in tokens.partner.items()}
    shifted = (at for at in closers if margin_of(tokens.span(openers[at])) != margin_of(tokens.span(at)))
    yield from islice(shifted, 1)


def _end_of_block(opener: Span, closer: str) -> Edit | None:
    """Where the indentation says that a block, or a script between triple quotes, ends."""
    indent, rest = margin_of(opener), opener.source.whole._replace(start=opener.end)
    if len(closer) == 3:  # a script's lines stand level with its quotes
        outer = rf"[ \t]{{0,{len(indent) - 1}}}\S" if indent else r"\}"
        ending = rf"\s*\n(?={outer}|\s*(stub|output):)|\s*\Z"
    elif re.match(rf"[^\n]*\n\s*?^{indent}[ \t]+[^\s.|]", rest.text, re.MULTILINE):
        ending = rf"\s*\n(?=[ \t]{{0,{len(indent)}}}\S)|\s*\Z"
    else:
        return None
    return before(next(occurrences(rest, ending)), f"\n{indent}{closer}")


def _quotes(site: Site) -> Iterator[Candidate]:
    unclosed = site.error.details if isinstance(site.error.details, Unclosed) else None
    if unclosed and len(unclosed.closer) == 3 and (end := _end_of_block(site.span, unclosed.closer)):
        yield Candidate([end], "unclosed", f"The `{unclosed.opener}` is never closed", _QUOTES)
    line = whole_lines(site.span._replace(end=site.span.start))
    for dollar in occurrences(line, r'(?<!\\)\$"'):
        cause = "Between double quotes, a dollar sign is written `\\$`."
        yield Candidate(
            [before(dollar, "\\")], "unclosed", 'The `$` hides the `"` after it', cause, LIKELY - 1
        )
    for quote in "'\"":
        if len(re.findall(rf"(?<!\\){quote}", line.text)) % 2 == 0:
            continue
        for inner in occurrences(line, r"(?<=[^\W\d])'(?=[^\W\d])" if quote == "'" else r'(?<=\d)"(?= \w)'):
            cause = "Inside the same kind of quotes, it needs a backslash before it."
            yield Candidate(
                [before(inner, "\\")], "unclosed", f"This `{quote}` ends the text", cause, LIKELY - 1
            )
        others = list(occurrences(line, """(?<!')"(?!')""" if quote == "'" else """(?<!")'(?!")"""))
        for other in others if len(others) % 2 else ():
            title = f"This `{other.text}` should be `{quote}`"
            yield Candidate([Edit(other, quote)], "unclosed", title, _QUOTES, LIKELY - 1)
        starts = occurrences(line, r"(?<=[\s(\[,:=])(?=\S)")
        ends = occurrences(line, r"(?<=\S)(?=[\s,)\]}.]|$)")
        for is_inside, edges in enumerate((starts, ends)):
            for edge in islice(edges, 40):
                if line_start(edge).count(quote) % 2 == is_inside:
                    yield Candidate([Edit(edge, quote)], "unclosed", f"A `{quote}` is missing here", _QUOTES)


def _shown(tokens: TokenList, at: int) -> str:
    start = next((opener for opener, closer in tokens.partner.items() if closer == at), at)
    text = tokens.text(start, at + 1)
    return f"`{one_line(text if len(text) < 30 and '`' not in text else tokens[at].text[-20:].strip('`'))}`"
