"""Candidates that give a bracket or a quote its partner."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from teachflow.coach.analysis.token_list import TokenList
from teachflow.coach.fixes.edits import after, before, line_start, margin_of, occurrences, whole_lines
from teachflow.coach.fixes.repair.candidate import (
    ENDS,
    LIKELY,
    POSSIBLE,
    Candidate,
    Site,
    shown,
)
from teachflow.dataflow.registry import FACTORY_NAMES, OPERATOR_NAMES
from teachflow.diagnostics import Edit, Span
from teachflow.support.wording import one_line
from teachflow.syntax.error_details import Unclosed
from teachflow.syntax.resolving.vocabulary import OUTPUTS, SCRIPT

_PAIRS = {"(": ")", "[": "]", "{": "}"}
_BRACKETS = "Every bracket needs a partner of the same kind."
_QUOTES = "Text starts and ends with the same kind of quote."


def brackets(site: Site) -> Iterator[Candidate]:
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
    if "(" in missing:
        yield from _inside_words(site)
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
                title = f"A `{bracket}` is missing after {shown(tokens, at)}"
                # `}` has a space before it, and so leaves one behind.
                is_marked = bracket == "}" and gap.text and tokens[at + 1].kind == "."
                edit = Edit(gap, edit.text) if is_marked else edit
                yield Candidate([edit], "unclosed", title, _BRACKETS, LIKELY - bool(is_marked))


def _inside_words(site: Site) -> Iterator[Candidate]:
    """Without its `(`, `combine(doses)` has become one word."""
    calls = {*OPERATOR_NAMES, *FACTORY_NAMES, *SCRIPT.functions, *OUTPUTS.functions}
    for at in (each for each in site.near if site.tokens[each].kind == "name"):
        span, word = site.tokens.span(at), site.tokens[at].text
        for size in range(2, len(word)) if word not in calls else ():
            if word[:size] in calls or (word[:size].isupper() and word[size].islower()):
                edit = after(span._replace(end=span.start + size), "(")
                yield Candidate(
                    [edit], "unclosed", f"A `(` is missing after `{word[:size]}`", _BRACKETS, LIKELY - 1
                )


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
    return kind in (*ENDS, "(", "[", ":") and following != "text"


def _out_of_line(tokens: TokenList) -> Iterator[int]:
    """Closing brackets that are doubled, or do not stand under the line that they close."""
    closers = [closer for closer in tokens.partner.values() if tokens[closer].kind in _PAIRS.values()]
    yield from islice(
        (at for at in closers if tokens[at + 1].start == tokens[at].end and tokens.text(at, at + 2) == "}}"),
        3,
    )
    openers = tokens.opener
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


def quotes(site: Site) -> Iterator[Candidate]:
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
