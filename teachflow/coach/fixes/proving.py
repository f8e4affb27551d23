"""Checks a note's fix before it is shown. A fix that fails the check is left out."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence

from teachflow.coach.context import RuleContext
from teachflow.coach.fixes.dry_run import dry_run
from teachflow.coach.fixes.edits import followed_by, is_at
from teachflow.coach.program import Compiled
from teachflow.diagnostics import Edit, Note, Span
from teachflow.runtime.result import RunResult

COMPILES = "With this fix, the code compiles. Its result has not been checked."
CONNECTS = "With this fix, the code compiles and the workflow starts. No task has been run with it."
RUNS = "With this fix, the code was run again, and this note did not come back."

_MOST_MISTAKES = 4  # that one fix may mend, where the code does not compile for several reasons
_MOST_ITEMS = 20_000  # a larger run would not end in the time that a dry run has


def proven(
    note: Note, places: Sequence[Span], context: RuleContext, find: Callable[[RuleContext], list[Note]]
) -> Note:
    """The note with a fix that compiles and clears it at all its `places`, or else with no fix.

    `find` gives the notes on the edited code. `more` ends by saying how far the check went.
    """
    edits: Sequence[Edit] | None = note.edits
    said = [note.more]
    for _ in range(_MOST_MISTAKES):
        if not (edits and (compiled := context.compile(edits))):
            break
        run = dry_run(compiled) if context.trace.tasks or len(context.trace.values) < _MOST_ITEMS else None
        found = find(_context_after(edits, compiled, run, context))
        if _lies_at(places, edits, (each.span for each in found if each.code == note.code)):
            break
        changed = [edit.span for edit in edits]
        if not compiled.errors:
            if run and _has_new_failure(run, context, [*places, *changed], edits):
                break
            said.append(COMPILES if not run or run.error else CONNECTS if run.options.preview else RUNS)
            return note._replace(edits=tuple(edits), more=" ".join(filter(None, said)))
        other = next((each for each in found if each.edits), None)
        if not other or context.compiles or _lies_at(changed, edits, (each.span for each in compiled.errors)):
            break
        said.append(f"The fix also mends this: {other.title}.")
        edits = followed_by(edits, other.edits)
    return note._replace(edits=())


def _context_after(
    edits: Sequence[Edit], compiled: Compiled, run: RunResult | None, before: RuleContext
) -> RuleContext:
    def compile_further(further: Sequence[Edit]) -> Compiled | None:
        both = followed_by(edits, further) if compiled.errors else None
        return before.compile(both) if both else None

    if run and run.modules:
        return RuleContext.of_run(run, compile_further)
    return RuleContext(compiled, compile_further, linting=before.linting)


def _has_new_failure(
    run: RunResult, before: RuleContext, places: Sequence[Span], edits: Sequence[Edit]
) -> bool:
    """A failure is let through only if the code failed before too, and it is now somewhere else."""
    if not run.error:
        return False
    got_further = before.trace.tasks or (before.compiles and not before.run.error)
    return bool(got_further) or _lies_at(places, edits, [run.error.diagnostic.span])


def _lies_at(places: Sequence[Span], edits: Sequence[Edit], found: Iterable[Span | None]) -> bool:
    return any(is_at(span, place, edits) for span in found if span for place in places)
