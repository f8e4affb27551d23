"""Groovy that older tutorials use, and that the strict syntax has dropped. `upgrading` has the rewrites."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator

from teachflow.coach.analysis.token_list import TokenList
from teachflow.coach.context import RuleContext
from teachflow.coach.rule import Notes, note, rule
from teachflow.coach.upgrading import groovy
from teachflow.coach.upgrading.loops import is_component, loop_header, loops
from teachflow.coach.upgrading.rewrite import Rewrite, Rewrites, body_of
from teachflow.coach.upgrading.switches import switches
from teachflow.diagnostics import Edit, Note

_DROPPED = "Older tutorials use it, but Nextflow's strict syntax has dropped it."


def _found(
    context: RuleContext, find: Callable[[TokenList], Rewrites], *codes: str
) -> Iterator[tuple[TokenList, Rewrite]]:
    """Every such rewrite in each source with one of these errors. The parser may report only the first."""
    for source in dict.fromkeys(span.source for _, span in context.problems(*codes)):
        code = TokenList(source)
        yield from ((code, rewrite) for rewrite in find(code))


def _note(title: str, advice: str, rewrite: Rewrite) -> Note:
    span, edits = rewrite.span, rewrite.edits
    return note(title, _DROPPED, span, advice, edits, more="" if edits else rewrite.text)


@rule("loop", one_per_file=True)
def loop(context: RuleContext) -> Notes:
    for code, rewrite in _found(context, loops, "for-loop", "while-loop"):
        keyword = code.index_at(rewrite.span)
        yield _note(
            f"Nextflow has no `{code[keyword].text}` loop",
            "For a list, use `each`, or `collect`, `findAll` and `find` to get a result. For tasks, use a"
            " channel: a process runs once for each of its items.",
            rewrite._replace(span=code.span(keyword), edits=_over_a_channel(code, keyword) or rewrite.edits),
        )


def _over_a_channel(code: TokenList, keyword: int) -> list[Edit]:
    """The fix for a loop that calls a process or goes through a channel, where `each` would not work."""
    start, stop = body_of(code, keyword)
    if not (header := loop_header(code, keyword)) or code[start].kind != "{":
        return []
    name, items = header
    assigned = re.search(rf"\b{re.escape(items)}\s*=\s*[cC]hannel\b", code.source.text)
    is_channel = assigned or items.lower().startswith("channel.")
    call = re.fullmatch(rf"(\w+)\(\s*{name}\s*\)(\.view\(\))?", code.text(start + 1, stop - 1).strip())
    if call and is_component(code, call[1]):
        feed = items if is_channel else f"channel.fromList({items})"
        return [Edit(code.span(keyword, stop), f"{call[1]}({feed}){call[2] or ''}")]
    return [Edit(code.span(keyword, start + 1), f"{items}.subscribe {{ {name} ->")] if is_channel else []


@rule("switch", one_per_file=True)
def switch(context: RuleContext) -> Notes:
    for code, rewrite in _found(context, switches, "switch"):
        keyword = code.span(code.index_at(rewrite.span))
        yield _note("Nextflow has no `switch`", "Use `if` and `else`.", rewrite._replace(span=keyword))


@rule("import", one_per_file=True)
def import_(context: RuleContext) -> Notes:
    for _, rewrite in _found(context, groovy.imports, "import"):
        if "." in rewrite.span.text:
            advice = "Remove the line, and write the class's full name where it is used."
            yield _note("Nextflow has no `import`", advice, rewrite)
        else:
            cause = "That is Python. Python code goes in a process's script, under `#!/usr/bin/env python3`."
            advice = "For another Nextflow file, use `include`."
            yield note("Nextflow has no `import`", cause, rewrite.span, advice)


@rule("increment", one_per_file=True)
def increment(context: RuleContext) -> Notes:
    for _, rewrite in _found(context, groovy.increments, "increment"):
        sign = rewrite.span.text
        advice = f"Write `{sign[0]}= 1`, as a statement of its own."
        yield _note(f"Nextflow has no `{sign}`", advice, rewrite)


@rule("spread", one_per_file=True)
def spread(context: RuleContext) -> Notes:
    for _, rewrite in _found(context, groovy.spreads, "spread"):
        yield _note("Nextflow has no spread operator `*`", "Join lists or maps with `+`.", rewrite)
