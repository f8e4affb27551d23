"""Habits from Python."""

from __future__ import annotations

from collections.abc import Iterator

from teachflow.coach.context import RuleContext
from teachflow.coach.fixes.edits import after, operand
from teachflow.coach.fixes.python_habits import Habit, habits_in
from teachflow.coach.rule import Notes, note, rule
from teachflow.diagnostics import Diagnostic, Edit, Span
from teachflow.support.wording import listed
from teachflow.syntax import nodes as n
from teachflow.values.model.error_details import receiver_of

_CODES = (
    "hash-comment unexpected-input reserved-word for-loop undefined-name no-such-variable unknown-function"
    " unknown-method bad-arguments not-comparable call-in-closure"
)


@rule("python-habit")
def python_habit(context: RuleContext) -> Notes:
    errors = list(context.problems(*_CODES.split()))
    for source in dict.fromkeys(span.source for _, span in errors):
        here = [(error, span) for error, span in errors if span.source is source]
        habits = [*(habit for each in here for habit in _shown_by_types(context, *each)), *habits_in(source)]
        lines = {span.line for _, span in here}
        if not (met := [habit for habit in habits if habit.edits[0].span.line in lines]):
            continue
        forms = {habit.python: habit.nextflow for habit in (*met, *habits)}
        yield note(
            f"{listed(f'`{python}`' for python in forms)} {'is' if len(forms) == 1 else 'are'} Python",
            "Nextflow writes "
            + listed((f"`{nextflow}` for `{python}`" for python, nextflow in forms.items()), most=3)
            + ".",
            met[0].edits[0].span,
            "",
            [edit for habit in reversed(habits) for edit in habit.edits],  # so that inner blocks close first
            repeats=len(habits),
        )


def _shown_by_types(context: RuleContext, error: Diagnostic, span: Span) -> Iterator[Habit]:
    """Calls that are right for some values, and so are Python only once they have failed."""
    receiver, site = receiver_of(error), context.code.at(span)
    match site:
        case n.Call(name="append" | "index") if isinstance(receiver, list):
            name = {"append": "add", "index": "indexOf"}[site.name]
            yield Habit(f".{site.name}()", f".{name}()", [Edit(site.name_span, name)])
        case n.Call(name="join", receiver=n.Expr() as glue, args=(parts,)) if isinstance(receiver, str):
            edit = Edit(site.span, f"{operand(parts)}.join({glue.span.text})")
            yield Habit("','.join(xs)", "xs.join(',')", [edit])
        case n.Call(name="print" | "println", receiver=None, args=(first, *_, last)):
            edit = Edit(site.span, f"println([{first.span.to(last.span).text}].join(' '))")
            yield Habit("print(a, b)", 'println("${a} ${b}")', [edit])
        case n.Call(name="sum" | "min" | "max" as name, receiver=None, args=(parts,)):
            yield Habit(f"{name}(xs)", f"xs.{name}()", [Edit(site.span, f"{operand(parts)}.{name}()")])
        case n.Binary(op="<" | "<=" | ">" | ">=", left=n.Binary(op="<" | "<=" | ">" | ">=", right=middle)):
            yield Habit("a < x < b", "a < x && x < b", [after(middle.span, f" && {middle.span.text}")])
        case n.Call(name="open", receiver=None, args=(name_given, *_)):
            yield Habit("open(name)", "file(name)", [Edit(site.span, f"file({name_given.span.text})")])
