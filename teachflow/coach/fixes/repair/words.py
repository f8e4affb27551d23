"""Candidates that respell a word, put it in quotes, or rewrite a short phrase."""

from __future__ import annotations

import os
import re
from collections.abc import Collection, Iterator
from textwrap import indent
from typing import NamedTuple

from teachflow.coach.analysis.code import covers
from teachflow.coach.fixes.edits import after, occurrences, quoted, whole_lines
from teachflow.coach.fixes.repair.candidate import LIKELY, POSSIBLE, UNLIKELY, Candidate, Site
from teachflow.diagnostics import Edit, Span
from teachflow.support.spelling import is_respelt, is_typo
from teachflow.support.wording import nearest
from teachflow.syntax.resolving import vocabulary
from teachflow.values import FilePath

_KEYWORDS = (
    "process workflow include from params output input script stub exec when take main emit publish def if"
    " else return true false null tuple val path each stdout withName withLabel includeConfig"
)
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
            yield Candidate(edits, "punctuation", group[0].expand(phrase.title), phrase.cause)
    for at in site.near:
        brace = site.tokens.find(at, "{") if site.tokens[at].text in ("withName", "withLabel") else -1
        if brace in site.tokens.partner:
            block = site.tokens.span(at, site.tokens.partner[brace] + 1)
            edit = Edit(block, f"process {{\n{indent(block.text, '    ')}\n}}")
            title = f"`{site.tokens[at].text}` stands outside the `process` block"
            yield Candidate([edit], "punctuation", title, "It chooses among processes, so it belongs inside.")


def spellings(site: Site, known: Collection[str]) -> Iterator[Candidate]:
    """`known` holds what the error's own name may be a slip for. Any word may be one for a keyword."""
    tokens, error = site.tokens, site.error
    if error.code == "unknown-magic" and error.suggestion:
        title, cause = (
            f"`{site.span.text}` should be `{error.suggestion}`",
            "It is two `%` and a name, with no space.",
        )
        yield Candidate([Edit(site.span, error.suggestion)], "misspelling", title, cause)
        return
    keywords = {*_KEYWORDS.split(), *vocabulary.DIRECTIVES.functions}
    # Among the few names of options, factories and qualifiers, `value` can only stand for `val`.
    is_closed = error.code in ("unknown-option", "unknown-factory", "unknown-qualifier")
    shortened = (
        error.suggestion if is_closed and error.suggestion in (error.name[:-1], error.name[:-2]) else None
    )
    named = (at for at in range(site.at, len(tokens)) if tokens[at].start < site.span.end)
    for at in dict.fromkeys([*site.near, *(at for at in named if tokens[at].text == error.name)]):
        word = tokens[at].text
        if tokens[at].kind != "name" or (word in keywords and word != error.name):
            continue
        is_called = (
            tokens[at + 1].kind in ("(", "|") or tokens[at - 1].kind == "|" or tokens[at + 2].text == "out"
        )
        is_named = word == error.name or (at == site.at and not error.name)
        options = {
            *keywords,
            *(known if is_named else ()),
            *(vocabulary.TYPES if tokens[at - 1].kind == ":" else ()),
        }
        for meant in sorted(
            each for each in options if is_typo(word, each) or (is_named and each == shortened)
        ):
            if meant.isupper() and not word.isupper() and not is_called:
                continue  # a process, where none can stand
            is_case = is_respelt(word, meant)
            cause = "Capital letters count in every name." if is_case else "A name must be spelt exactly."
            edit, code = Edit(tokens.span(at), meant), "letter-case" if is_case else "misspelling"
            yield Candidate([edit], code, f"`{word}` is spelt `{meant}`", cause, LIKELY - is_case)
            places = [each for each in range(len(tokens)) if is_named and tokens[each].text == meant]
            if (
                len(places) == 1
                and meant not in keywords
                and sum(1 for _ in occurrences(site.source.whole, rf"\b{re.escape(word)}\b")) > 1
            ):
                edit = Edit(tokens.span(places[0]), word)  # the slip is where the name is given
                yield Candidate([edit], code, f"`{meant}` is spelt `{word}` elsewhere", cause, LIKELY - 2)
        if is_named and error.code == "unknown-property" and word in known:
            title, cause = (
                f"`{word}` needs `()` after it",
                "A call has round brackets, even with nothing in them.",
            )
            yield Candidate([after(tokens.span(at), "()")], "punctuation", title, cause)
        if meant := _FROM_ELSEWHERE.get(word, ""):
            cause = "That word comes from another language, or from an older Nextflow."
            yield Candidate(
                [Edit(tokens.span(at), meant)], "misspelling", f"`{word}` is `{meant}` here", cause
            )
        for start in (
            word.removesuffix(end) for end in known if is_named and len(end) > 1 and word.endswith(end)
        ):
            edit = Edit(tokens.span(at), f"{start}.{word[len(start) :]}")
            yield Candidate(
                [edit], "punctuation", f"A `.` is missing after `{start}`", "These are two names.", POSSIBLE
            )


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
            yield Candidate([Edit(word, quoted(word.text))], "punctuation", title, cause, rank)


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
