"""Errors that one small edit mends: a sign, a bracket, a pair of quotes or the spelling of a name."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial

from teachflow.coach.context import RuleContext
from teachflow.coach.fixes.edits import apply_edits, whole_lines
from teachflow.coach.fixes.repair import pairs, signs, words
from teachflow.coach.fixes.repair.candidate import Candidate, Site
from teachflow.coach.fixes.repair.search import Search
from teachflow.coach.rule import Notes, note, rule
from teachflow.dataflow import Bundle, Channel
from teachflow.dataflow.registry import FACTORY_NAMES, OPERATOR_NAMES
from teachflow.support.wording import listed, one_line
from teachflow.syntax.resolving import vocabulary
from teachflow.values import member_names
from teachflow.values.model.error_details import FailedMember

# Errors of a run in which a name is at fault. No other edit is tried for them, since any would compile.
_BAD_NAMES = (
    "unknown-factory unknown-operator unknown-method unknown-property unknown-directive unknown-function"
    " unknown-option no-such-variable"
)
_BUILT_IN = (vocabulary.SCRIPT, vocabulary.ENTRY_WORKFLOW, vocabulary.PROCESS, vocabulary.OUTPUTS)


@rule("punctuation", "unclosed", "letter-case", "misspelling", needs_fix=True)
def repair(context: RuleContext) -> Notes:
    error = context.first_error
    if not (error and error.span) or (context.compiles and error.code not in _BAD_NAMES.split()):
        return
    if any(each.edits or (each.span and each.span.line == error.span.line) for each in context.notes):
        return
    found = Search(context.compile, partial(_candidates, context)).repairs(Site(error, error.span))
    if not found:
        return
    first, added = found[0], {edit.text.strip() for each in found for edit in each.edits}
    if len(found) == 1:
        yield note(first.title, first.cause, first.edits[0].span, edits=first.edits)._replace(code=first.code)
    elif len(added) == 1 and all(added):
        lines = (apply_edits(whole_lines(each.edits[0].span), each.edits).strip() for each in found)
        yield note(
            f"A `{added.pop()}` is missing near here",
            first.cause,
            error.span,
            "It fits in more than one place, so choose the one that you mean.",
            more=f"The code compiles with any of {listed(f'`{one_line(line)}`' for line in lines)}.",
        )._replace(code=first.code)


def _candidates(context: RuleContext, site: Site) -> Iterator[Candidate]:
    known = _known_names(context, site)
    yield from words.spellings(site, known)
    if not context.compiles or site.error.code == "no-such-variable":
        yield from words.quotings(site, known)
    if not context.compiles:
        yield from words.phrases(site)
        yield from pairs.quotes(site)
        yield from pairs.brackets(site)
        yield from signs.signs(site)


def _known_names(context: RuleContext, site: Site) -> set[str]:
    error = site.error
    names = {error.suggestion or ""}
    if isinstance(error.details, FailedMember):
        receiver = error.details.receiver
        names.update(OPERATOR_NAMES if isinstance(receiver, Channel | Bundle) else member_names(receiver))
    elif not context.compiles:  # whichever of these is not in scope will not compile
        names.update(site.tokens[at].text for at in range(len(site.tokens)) if site.tokens[at].kind == "name")
        names.update(re.findall(r"(?:process|workflow|def) +(\w+)", context.code.text))
        names.update(OPERATOR_NAMES, FACTORY_NAMES, ["out"], *(part for each in _BUILT_IN for part in each))
    return names - {""} if context.compiles else names - {"", error.name}
