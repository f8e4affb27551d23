"""What checking one cell, question or exercise found, and how `teachflow check` prints it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from textwrap import indent
from typing import NamedTuple

from teachflow.course.marking.evidence import Evidence
from teachflow.course.marking.trial import tasks_of
from teachflow.dataflow import Bundle, Channel
from teachflow.support.wording import plural

TIME_LIMIT = 120  # seconds, for one cell, question or exercise
_ITEMS_SHOWN = 12


class Finding(NamedTuple):
    sort: str  # cell, question, exercise, notebook or lesson
    subject: str
    problems: Sequence[str] = ()
    gave: str = ""  # what it really did, for `--show`


def lesson_report(name: str, findings: Sequence[Finding], *, show: bool) -> Iterator[str]:
    yield f"{'FAIL' if any(each.problems for each in findings) else 'ok  '} {name}: {tally(findings)}"
    for finding in findings:
        if show and finding.gave:
            yield f"\n  {finding.subject} gave\n{indent(finding.gave, '      ')}"
        for problem in finding.problems:
            first, _, rest = problem.partition("\n")
            yield f"\n  PROBLEM {finding.subject}: {first}\n{indent(rest, '      ')}".rstrip()
    if any(each.problems or (show and each.gave) for each in findings):
        yield ""


def tally(findings: Sequence[Finding]) -> str:
    counts = Counter(each.sort for each in findings)
    counts["problem"] = sum(len(each.problems) for each in findings)
    sorts = ("cell", "question", "exercise", "notebook", "problem")
    return ", ".join(plural(counts[sort], sort) for sort in sorts if counts[sort]) or "nothing to check"


def describe(evidence: Evidence) -> str:
    """What it printed, emitted and published, in the words that claims use."""
    entry = evidence.run.entry if evidence.run else None
    named = [*entry.variables.values(), *evidence.aliases.values()] if entry else []
    if entry and not evidence.printout.stdout and not any(entry.result is each for each in named):
        evidence = evidence._replace(aliases={"(the last expression)": entry.result})
    return "\n".join(_described(evidence))


def listed(title: str, lines: Sequence[str]) -> str:
    more = [f"... and {len(lines) - _ITEMS_SHOWN} more"] if len(lines) > _ITEMS_SHOWN else []
    return f"{title}:\n" + indent("\n".join([*lines[:_ITEMS_SHOWN], *more] or ["(nothing)"]), "  ")


def _described(evidence: Evidence) -> Iterator[str]:
    printout, trace = evidence.printout, evidence.printout.trace
    if texts := printout.texts():
        yield listed("prints" if printout.in_one_order else "prints (order not guaranteed)", texts)
    for name in _channel_names(evidence):
        if stored := evidence.channel(name):
            kind = (
                "value" if stored.is_value else "queue" if stored.ordered else "queue, order not guaranteed"
            )
            yield listed(f"items of {name} ({len(stored.values)}, {kind})", evidence.items(stored))
    processes = [node.qualified_name for node in trace.nodes if node.kind == "process"]
    for claim in ("tasks", "cached"):
        counts = {name: len(tasks_of(trace, name, cached=claim == "cached")) for name in processes}
        if any(counts.values()) or (counts and claim == "tasks"):
            yield f"{claim}: {{{', '.join(f'{name}: {count}' for name, count in counts.items())}}}"
    if published := evidence.published():
        yield listed("publishes", published)
    yield from (f"warns: {message}" for level, message in printout.logged if level == "warn")
    yield from (f"note[{note.code}] {evidence.clean(note.title)}" for note in evidence.notes)
    if evidence.run is None and evidence.output.strip():
        yield "shows:\n" + indent(evidence.clean(evidence.output).strip("\n"), "  ")
    if evidence.error:
        yield "raises:\n" + indent(evidence.clean(evidence.error).strip("\n"), "  ")


def _channel_names(evidence: Evidence) -> Iterator[str]:
    if evidence.run is None:
        return
    entry = evidence.run.entry
    outputs = {f"{name}.out": bundle for name, bundle in entry.outputs.items()}
    for name, value in {**evidence.aliases, **entry.variables, **outputs}.items():
        if isinstance(value, Bundle) and len(value.channels) > 1:
            yield from (f"{name}.{label}" for label in value.named)
        elif isinstance(value, Bundle | Channel):
            yield name
