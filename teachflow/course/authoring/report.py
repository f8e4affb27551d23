"""What `teachflow check` prints."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from textwrap import indent

from teachflow.course.authoring.findings import Finding
from teachflow.support.wording import plural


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
