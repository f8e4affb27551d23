"""Candidates that respell a word, put it in quotes, or rewrite a short phrase."""

from __future__ import annotations

import os
import re
from collections.abc import Collection, Iterator
from textwrap import indent
from typing import NamedTuple

from teachflow.coach.analysis.code import covers
from teachflow.coach.fixes.edits import after, occurrences, quoted, whole_lines
from teachflow.coach.fixes.repair.candidate import (
    CERTAIN,
    EVIDENT,
    LIKELY,
    POSSIBLE,
    UNLIKELY,
    Candidate,
    Site,
)
from teachflow.diagnostics import Edit, Span
from teachflow.support.spelling import is_respelt, is_typo
from teachflow.support.wording import nearest
from teachflow.syntax.resolving import vocabulary
from teachflow.values import FilePath

_WORDS = (
    "process workflow include from params output input script stub exec when take main emit publish def if"
    " else return true false null tuple val path each stdout withName withLabel includeConfig"
)
_KEYWORDS = vocabulary.DIRECTIVES.functions.union(_WORDS.split())
_FROM_ELSEWHERE = {
    "echo": "debug",
    "str": "String",
    "bool": "Boolean",
    "function": "def",
    "var": "def",
    "let": "def",
}
_TAKE_TEXT = (
    "env mode label errorStrategy executor queue cache stageInMode stageOutMode topic fromPath fromFilePairs"
)
_EXTENSION = r"\.(txt|[ct]sv|json|ya?ml|f(ast)?[aq]|[bs]am|vcf|bed|gz|html|log)$"
_WORD = r"(?:[\w./*?~-]|\{[\w,]+\})+"


class _Phrase(NamedTuple):
    """Where `pattern` matches near the error, `mended` may be meant. `title` may use its groups too."""

    pattern: str
    mended: str
    title: str
    cause: str


_CLOSURE = "A closure stands between braces, as in `map { item -> ... }`."
_PHRASES = (
    _Phrase(
        r"(?<=\w) ?\(\s*\(?([\w, ]+?)\)?\s*[-=]>((?:[^()\n]|\((?:[^()\n]|\([^()\n]*\))*\))*?)\s*\)",
        r" { \1 ->\2 }",
        "This closure needs braces",
        _CLOSURE,
    ),
    _Phrase(r"\{ *\(([\w, ]+)\) *[-=]>", r"{ \1 ->", r"`\1` needs no brackets", _CLOSURE),
    _Phrase(r"\{ *\|([\w, ]+)\|", r"{ \1 ->", r"`\1` needs `->` after it", _CLOSURE),
    _Phrase(r"(?<=\w )- +>", "->", "`->` has a space in it", _CLOSURE),
    _Phrase(
        r"\.\n( *)", r"\n\1.", "The dot ends a line", "In a chain of calls, the dot starts the next line."
    ),
    _Phrase(
        r"(?<=[=(,] )\{ *(\w+:[^{}\n]*?) *\}|(?<== )\(([^()\n]*,[^()\n]*)\)",
        r"[\1\2]",
        "These brackets should be square",
        "Nextflow writes lists and maps between square brackets.",
    ),
    _Phrase(
        r"(?:(?<=tuple )|(?<=, ))(val|path) +(\w+|'[^'\n]*'|\"[^\"\n]*\")",
        r"\1(\2)",
        r"`\2` needs brackets around it",
        "Inside a `tuple`, each part is written like `val(id)`.",
    ),
    _Phrase(
        r"\binclude +(\w+(?: +as +\w+)?) +from\b",
        r"include { \1 } from",
        r"`\1` needs braces around it",
        "`include` has braces even for one name.",
    ),
    _Phrase(
        r"\bif +([^({\n][^{\n]*?) *\{",
        r"if (\1) {",
        "The condition needs round brackets",
        "A condition is written `if (...)`.",
    ),
    _Phrase(
        r"\b(tuple|val|path) *\((.*)\)(?= *, *\w+:)",
        r"\1 \2",
        r"The brackets after `\1` end the line too early",
        "An option such as `emit:` cannot follow the closing bracket.",
    ),
    _Phrase(
        r"(?<=\S) +(emit|topic) +(\w+) *$",
        r", \1: \2",
        r"`\1` needs a comma before it and a colon after it",
        "An option is written like this: `, emit: clean`.",
    ),
    _Phrase(
        r"^( *)(val|path) +(\w+), *(\w+) *$",
        r"\1\2 \3\n\1\2 \4",
        r"`\2` declares only one input",
        "Each input has a line of its own, unless it is part of a `tuple`.",
    ),
    _Phrase(
        r"^( *)(\w+): *(?i:string|str|integer|int|float|boolean) *$",
        r"\1val \2",
        r"Here, `\2` is declared with `val`",
        "An input has a type only after `nextflow.enable.types = true`.",
    ),
    _Phrase(
        r"^( *)(\w+): *(?i:path|file) *$",
        r"\1path \2",
        r"Here, `\2` is declared with `path`",
        "An input has a type only after `nextflow.enable.types = true`.",
    ),
    _Phrase(
        r"(?<![\w.])c\(([^()\n]*)\)",
        r"[\1]",
        "`c(...)` is R",
        "Nextflow writes a list between square brackets.",
    ),
    _Phrase(
        r"(?<![\w.])(\d+(?:\.\d+)?) *([KMGT]B|min|[hdms])\b",
        r"\1.\2",
        r"A dot is missing before `\2`",
        "A dot joins a unit to its number.",
    ),
)


def phrases(site: Site) -> Iterator[Candidate]:
    text, region = site.source.text, site.region
    for phrase in _PHRASES:
        matches = list(re.compile(phrase.pattern, re.MULTILINE).finditer(text, region.start, region.end + 1))
        for group in [[each] for each in matches] + [matches] * (len(matches) > 1):
            edits = [Edit(Span(site.source, *each.span()), each.expand(phrase.mended)) for each in group]
            yield Candidate(edits, group[0].expand(phrase.title), phrase.cause)
    for at in (at for at in site.near if site.tokens[at].text in ("withName", "withLabel")):
        if (brace := site.tokens.find(at, "{")) in site.tokens.partner:
            block = site.tokens.span(at, site.tokens.partner[brace] + 1)
            edit = Edit(block, f"process {{\n{indent(block.text, '    ')}\n}}")
            title = f"`{site.tokens[at].text}` stands outside the `process` block"
            yield Candidate([edit], title, "It chooses among processes, so it belongs inside.")


def spellings(site: Site, known: Collection[str]) -> Iterator[Candidate]:
    """`known` holds what the error's own name may be a slip for. Any word may be one for a keyword."""
    tokens, error = site.tokens, site.error
    if error.code == "unknown-magic" and error.suggestion:
        title = f"`{site.span.text}` should be `{error.suggestion}`"
        cause = "It is two `%` and a name, with no space."
        yield Candidate([Edit(site.span, error.suggestion)], title, cause, code="misspelling")
        return
    named = (at for at in range(site.at, len(tokens)) if tokens[at].start < site.span.end)
    for at in dict.fromkeys([*site.near, *(at for at in named if tokens[at].text == error.name)]):
        word, span = tokens[at].text, tokens.span(at)
        if tokens[at].kind != "name" or (word in _KEYWORDS and word != error.name):
            continue
        is_named = word == error.name or (at == site.at and not error.name)
        own = known if is_named else ()
        yield from _respellings(site, at, own)
        if error.code == "unknown-property" and word in own:
            cause = "A call has round brackets, even with nothing in them."
            yield Candidate([after(span, "()")], f"`{word}` needs `()` after it", cause)
        if meant := _FROM_ELSEWHERE.get(word):
            cause = "That word comes from another language, or from an older Nextflow."
            yield Candidate([Edit(span, meant)], f"`{word}` is `{meant}` here", cause, code="misspelling")
        for start in (word.removesuffix(end) for end in own if len(end) > 1 and word.endswith(end)):
            edit = Edit(span, f"{start}.{word[len(start) :]}")
            yield Candidate([edit], f"A `.` is missing after `{start}`", "These are two names.", POSSIBLE)


def _respellings(site: Site, at: int, known: Collection[str]) -> Iterator[Candidate]:
    tokens, error, word = site.tokens, site.error, site.tokens[at].text
    options = {*_KEYWORDS, *known, *(vocabulary.TYPES if tokens[at - 1].kind == ":" else ())}
    found = {each for each in options if is_typo(word, each)}
    # Among the few names of options, factories and qualifiers, `value` can only stand for `val`.
    if error.code in ("unknown-option", "unknown-factory", "unknown-qualifier") and word == error.name:
        found |= {word[:-1], word[:-2]} & {error.suggestion}
    is_called = (
        tokens[at + 1].kind in ("(", "|") or tokens[at - 1].kind == "|" or tokens[at + 2].text == "out"
    )
    for meant in sorted(found):
        if meant.isupper() and not word.isupper() and not is_called:
            continue  # a process, where none can stand
        rank, code, cause = LIKELY, "misspelling", "A name must be spelt exactly."
        if is_respelt(word, meant):
            rank, code, cause = EVIDENT, "letter-case", "Capital letters count in every name."
        yield Candidate([Edit(tokens.span(at), meant)], f"`{word}` is spelt `{meant}`", cause, rank, code)
        places = list(tokens.search(meant)) if known and meant not in _KEYWORDS else []
        if len(places) == 1 and len(re.findall(rf"\b{re.escape(word)}\b", site.source.text)) > 1:
            edit = Edit(tokens.span(places[0]), word)  # the slip is where the name is given
            yield Candidate([edit], f"`{meant}` is spelt `{word}` elsewhere", cause, CERTAIN, code)


def quotings(site: Site, known: Collection[str]) -> Iterator[Candidate]:
    span = site.span
    line = whole_lines(span._replace(end=span.start))
    for word in occurrences(line, _WORD):
        if not (word.start <= span.start <= word.end or ("*" in word.text and covers(span, word))):
            continue
        lead, rest = line._replace(end=word.start).text, line._replace(start=word.end).text
        is_value = re.search(r"[(\[,:=\w] *$", lead) and re.match(r" *([,)\]}]|//|\r?$)", rest)
        if is_value and (rank := _rank_as_text(site, word.text, lead, rest, known)) is not None:
            title, cause = f"`{word.text}` has no quotes", "Without quotes, Nextflow reads text as code."
            yield Candidate([Edit(word, quoted(word.text))], title, cause, rank)


def _rank_as_text(site: Site, word: str, lead: str, rest: str, known: Collection[str]) -> int | None:
    """Any unknown name compiles once it is in quotes, so there must be a sign that it was meant as text."""
    if re.search(r"\*\.|/\*|\w/[\w-]+\.[a-z]|^[~.]?/", word) or os.path.isfile(FilePath(word)):
        return LIKELY
    taker = re.findall(r"(\w*)[ (:=]*$", lead)[0]
    has_extension = re.search(_EXTENSION, word)
    above = site.source.text[: site.span.start]
    is_output_block = re.search(r"(?m)^output\s*\{", above) or not re.search(r"\b(in|out)put:", above)
    takes_text = [*_TAKE_TEXT.split(), *(("path", "file", "name") if has_extension else ())]
    if taker in takes_text or (taker == "path" and is_output_block):
        return None if is_typo(word, site.error.suggestion or "") else POSSIBLE
    is_among_text = re.search(r"""['"], *$|\bof\($""", lead) or re.match(r""" *, *['"]""", rest)
    is_new = site.error.name and not nearest(site.error.name, known, 0.6) and word not in os.environ
    return UNLIKELY if is_new and (word.isupper() or is_among_text or has_extension) else None
