"""Candidates that give a bracket or a quote its partner."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from teachflow.coach.analysis.token_list import TokenList
from teachflow.coach.fixes.edits import (
    after,
    before,
    line_start,
    margin_of,
    occurrences,
    removal,
    whole_lines,
)
from teachflow.coach.fixes.repair.candidate import EVIDENT, LIKELY, POSSIBLE, Candidate, Site, shown
from teachflow.dataflow.registry import FACTORY_NAMES, OPERATOR_NAMES
from teachflow.diagnostics import Edit, Span
from teachflow.support.wording import one_line
from teachflow.syntax.error_details import Unclosed
from teachflow.syntax.parsing.lexer import VALUE_ENDS
from teachflow.syntax.resolving.vocabulary import OUTPUTS, SCRIPT

_PAIRS = {"(": ")", "[": "]", "{": "}"}
_ABOVE_A_BLOCK = r"(?m)^( *)[a-z].*[\w)](?= *\n+\1 +[^\s.|])"  # a line with more indented below it
_QUOTES = "Text starts and ends with the same kind of quote."


def _bracket(edit: Edit, title: str, rank: int = LIKELY) -> Candidate:
    return Candidate([edit], title, "Every bracket needs a partner of the same kind.", rank, "unclosed")


def _quote(edit: Edit, title: str, rank: int = LIKELY, cause: str = _QUOTES) -> Candidate:
    return Candidate([edit], title, cause, rank, "unclosed")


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
        yield _bracket(end, f"The `{unclosed.opener}` on line {site.span.line} is never closed")
    if "(" in missing:
        yield from _inside_words(site)
    for head in islice(occurrences(site.source.whole, _ABOVE_A_BLOCK), 10) if "{" in missing else ():
        yield _bracket(after(head, " {"), f"A `{{` is missing after `{one_line(head.text.strip())}`", EVIDENT)
    for at in dict.fromkeys([*site.near, *_out_of_line(tokens)]):
        kind, span = tokens[at].kind, tokens.span(at)
        rank = POSSIBLE if kind in _PAIRS else LIKELY  # people open a bracket on purpose
        if lacks.get(kind, 0) > 0:
            yield _bracket(removal(span), f"This `{kind}` has no partner", rank)
        for other in missing if kind in partners else ():
            if (other in _PAIRS) == (kind in _PAIRS) and other != kind:
                yield _bracket(Edit(span, other), f"This `{kind}` should be `{other}`", rank)
        for bracket in (each for each in missing if _may_follow(site, at, each)):
            title, gap = f"A `{bracket}` is missing after {shown(tokens, at)}", tokens.gap_after(at)
            # `}` has a space before it, and so leaves one behind.
            if bracket == "}" and gap.text and tokens[at + 1].kind == ".":
                yield _bracket(Edit(gap, " }"), title, EVIDENT)
            else:
                yield _bracket(after(span, f" {bracket}" if bracket in "{}" else bracket), title)


def _inside_words(site: Site) -> Iterator[Candidate]:
    """Without its `(`, `combine(doses)` has become one word."""
    calls = {*OPERATOR_NAMES, *FACTORY_NAMES, *SCRIPT.functions, *OUTPUTS.functions}
    for at in (each for each in site.near if site.tokens[each].kind == "name"):
        span, word = site.tokens.span(at), site.tokens[at].text
        for size in range(2, len(word)) if word not in calls else ():
            if word[:size] in calls or (word[:size].isupper() and word[size].islower()):
                edit = after(span._replace(end=span.start + size), "(")
                yield _bracket(edit, f"A `(` is missing after `{word[:size]}`", EVIDENT)


def _may_follow(site: Site, at: int, bracket: str) -> bool:
    kind, following = site.tokens[at].kind, site.tokens[at + 1].kind
    if bracket == "{":
        starts_block = following == "newline" or site.tokens[at + 2].kind in (",", "->", ".")
        return kind in ("name", ")", "else") and starts_block
    if bracket in _PAIRS:
        is_on_line = site.tokens.span(at).line == site.span.line
        return is_on_line and kind not in ("newline", "text", "open-quote", "$")
    return kind in (*VALUE_ENDS, "(", "[", ":") and following != "text"


def _out_of_line(tokens: TokenList) -> Iterator[int]:
    """Closing brackets that are doubled, or do not stand under the line that they close."""
    closers = [closer for closer in tokens.partner.values() if tokens[closer].kind in _PAIRS.values()]
    yield from islice((at for at in closers if tokens.text(at, at + 2) == "}}"), 3)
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
        yield _quote(end, f"The `{unclosed.opener}` is never closed")
    line = whole_lines(site.span._replace(end=site.span.start))
    for dollar in occurrences(line, r'(?<!\\)\$"'):
        cause = "Between double quotes, a dollar sign is written `\\$`."
        yield _quote(before(dollar, "\\"), 'The `$` hides the `"` after it', EVIDENT, cause)
    for quote in "'\"":
        if len(re.findall(rf"(?<!\\){quote}", line.text)) % 2 == 0:
            continue
        for inner in occurrences(line, r"(?<=[^\W\d])'(?=[^\W\d])" if quote == "'" else r'(?<=\d)"(?= \w)'):
            cause = "Inside the same kind of quotes, it needs a backslash before it."
            yield _quote(before(inner, "\\"), f"This `{quote}` ends the text", EVIDENT, cause)
        others = list(occurrences(line, """(?<!')"(?!')""" if quote == "'" else """(?<!")'(?!")"""))
        for other in others if len(others) % 2 else ():
            yield _quote(Edit(other, quote), f"This `{other.text}` should be `{quote}`", EVIDENT)
        starts = occurrences(line, r"(?<=[\s(\[,:=])(?=\S)")
        ends = occurrences(line, r"(?<=\S)(?=[\s,)\]}.]|$)")
        for is_inside, edges in enumerate((starts, ends)):
            for edge in islice(edges, 40):
                if line_start(edge).count(quote) % 2 == is_inside:
                    yield _quote(Edit(edge, quote), f"A `{quote}` is missing here")
