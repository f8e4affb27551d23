"""What a learner is told of their answer to an exercise."""

from __future__ import annotations

import re
from collections.abc import Container, Iterator, Sequence

from teachflow.course.content.exercises import Exercise
from teachflow.course.content.fixtures import Fixture
from teachflow.course.content.instructions import fixture_blocks
from teachflow.course.drawing.prose import callout, code_block, inline, markdown
from teachflow.course.marking.judge import LiveVerdict
from teachflow.course.marking.outcome import ComparedResult, Difference
from teachflow.course.marking.snapshot import File, held_files, summary_line
from teachflow.support.wording import clip, plural
from teachflow.syntax import free_names, nodes
from teachflow.values import Value
from teachflow.views.static import Static, chip
from teachflow.views.static.markup import AMBER, GREY, LINE, RED, Content, code, muted, tag, tinted

_ROWS = 12
_PREVIEW = 300
_COLUMN = "display:inline-block;vertical-align:top;min-width:200px;max-width:100%;margin:0 28px 8px 0"


def verdict_report(exercise: Exercise, verdict: LiveVerdict, elsewhere: Container[str]) -> Static:
    """`elsewhere` has the names that other cells of the notebook define."""
    tone, title, sentence = _headline(exercise, verdict, elsewhere)
    content: list[Content] = [callout(tone, title, inline(sentence))]
    texts = [f"{title} {sentence}"]
    if verdict.case:
        fixture = "\n\n".join(fixture_blocks(_changed_part(exercise.cases[verdict.case], exercise.cases[0])))
        content.append(markdown(fixture or "*This time there are no flags, params or files.*"))
        texts.append(fixture)
    if verdict.trial.error and not verdict.passed:
        content.append(code_block(verdict.trial.error_text, is_nextflow=False))
        texts.append(verdict.trial.error_text)
    for difference in verdict.differences:
        content.append(_difference(difference, exercise))
        texts += _difference_text(difference)
    return Static(tag("div", content), "\n".join(filter(None, texts)))


def _headline(exercise: Exercise, verdict: LiveVerdict, elsewhere: Container[str]) -> tuple[str, str, str]:
    if verdict.passed:
        unseen = plural(len(exercise.cases) - 1, "unseen set")
        orders = ", under several task orders" if verdict.trial.races else ""
        return "right", "Solved.", f"It works on the inputs above and on {unseen} of inputs{orders}."
    if exercise.is_untouched(verdict.trial.answer.text):
        so_far = "So far it works on the inputs above, but not on these others."
        if not verdict.case:
            so_far = "This is what it does so far."
        return "plain", "Your turn.", f"Edit the cell and run it again. {so_far}"
    sentences = [
        *_circumstances(exercise, verdict, elsewhere),
        verdict.mistake.feedback if verdict.mistake else "",
    ]
    plain = "Your code fails." if verdict.trial.error else "Compare what it gave with what was expected."
    return "wrong", "Not yet.", " ".join(filter(None, sentences)) or plain


def _circumstances(exercise: Exercise, verdict: LiveVerdict, elsewhere: Container[str]) -> Iterator[str]:
    error = verdict.trial.error
    if verdict.by_order:
        yield "It worked when the tasks ended in one order, but not in another that Nextflow allows."
    elif verdict.case:
        yield "It works on the inputs above, but not on the other inputs shown here."
    if wanted := exercise.cases[verdict.case].raises:
        yield "With these inputs the run must fail" + (
            "." if wanted == "..." else f", saying `` {wanted} ``."
        )
    if verdict.case and (names := _set_again(verdict)):
        yield f"Your code sets `{names[0]}` itself, so it never reads the given one."
    if error is None or exercise.answer_file:
        return
    name = error.diagnostic.name
    if re.search(r"^\s*%%", verdict.trial.answer.text, re.MULTILINE):
        yield "An exercise takes no second magic. Write whole declarations, such as `process NAME { ... }`."
    elif error.diagnostic.code == "process-reused" and exercise.cases[0].after:
        yield "The code that runs after yours already calls it."
    elif error.diagnostic.code == "undefined-name" and not verdict.mistake and name in elsewhere:
        yield f"This notebook has a `{name}`, but an exercise sees the given code and no other cell."


def _set_again(verdict: LiveVerdict) -> list[str]:
    """Given variables that the answer replaces with something that does not come from them."""
    run = verdict.trial.run
    if run is None or not run.modules:
        return []
    given, names = set(), []
    for node in nodes.walk(run.modules[0].script.declarations[-1]):
        if isinstance(node, nodes.Assign) and isinstance(node.targets[0], nodes.Name):
            name = node.targets[0].name
            if node.span.source is not verdict.trial.answer:
                given.add(name)
            elif name in given and name not in free_names(node.value):
                names.append(name)
    return names


def _changed_part(unseen: Fixture, shown: Fixture) -> Fixture:
    """Only what differs from the shown inputs."""
    return Fixture(
        **{name: value for name, value in unseen._asdict().items() if value != getattr(shown, name)}
    )


def _difference(difference: Difference, exercise: Exercise) -> Content:
    expected, actual = difference.expected, difference.actual
    title = tag("b", inline(expected.title[0].upper() + expected.title[1:]))
    if expected.sort == "tasks" and expected.items and actual.items:
        return tag(
            "div", title, f": expected {expected.items[0]}, yours {actual.items[0]}", style="margin:8px 0"
        )
    could_be_ordered = expected.sort in ("channel", "printed") and len(expected.items or ()) > 1
    any_order = could_be_ordered and not exercise.strictness.item_order
    return [
        tag("div", title, muted(" in any order") if any_order else None, style="margin:8px 0 2px"),
        markdown(difference.remark),
        _column("Expected", expected, difference.missing, tinted(AMBER, "▲ missing"), exercise),
        _column("Yours", actual, difference.extra, tinted(RED, "✕ not expected"), exercise),
    ]


def _column(
    title: str, result: ComparedResult, odd: Sequence[int], mark: Content, exercise: Exercise
) -> Content:
    if result.items is None:
        return None
    marked = set(odd)
    shown = sorted(sorted(range(len(result.items)), key=lambda place: place not in marked)[:_ROWS])
    if not exercise.strictness.item_order:  # so that the two columns can be read side by side
        spellings = {place: _natural(summary_line(result.items[place])) for place in shown}
        shown.sort(key=spellings.__getitem__)
    rows = [
        tag(
            "div",
            _item(result, result.items[place], exercise),
            muted(" ", mark) if place in marked else None,
            _previews(result.items[place]) if place in marked and exercise.strictness.file_contents else None,
        )
        for place in shown
    ]
    rest = len(result.items) - len(shown)
    noun = {"printed": "line", "published": "file", "task_names": "task", "directives": "task"}.get(
        result.sort, "item"
    )
    head = tag(
        "div",
        muted(f"{title} · {plural(len(result.items), noun)}"),
        style=f"border-bottom:{LINE};margin-bottom:3px",
    )
    return tag(
        "div", head, rows or muted("nothing"), muted(f"and {rest:,} more") if rest else None, style=_COLUMN
    )


def _natural(text: str) -> str:
    """A key by which 9 comes before 10."""
    return re.sub(r"(?<![\d.])\d+", lambda digits: digits[0].zfill(20), clip(text, _PREVIEW))


def _item(result: ComparedResult, item: Value, exercise: Exercise) -> Content:
    if result.sort in ("channel", "directives"):
        return chip(item)
    mode = isinstance(item, File) and exercise.strictness.publish_mode
    return [
        code(clip(str(item), _PREVIEW), style="font-size:13px"),
        muted(" a link" if item.is_link else " a copy") if mode else None,
    ]


def _previews(item: Value) -> Iterator[Content]:
    files = held_files(item)
    for file in files[:3]:
        text = "(there is no such file)" if file.contents is None else file.contents.rstrip() or "(empty)"
        named = muted(f"{file.name}: ") if len(files) > 1 else None
        style = f"margin:1px 0 4px 12px;padding-left:8px;border-left:{LINE};color:{GREY};max-width:380px"
        yield tag("div", named, code(clip(text, _PREVIEW)), style=style)


def _difference_text(difference: Difference) -> Iterator[str]:
    yield f"There is a difference in {difference.expected.title}. {difference.remark}".rstrip()
    for title, result in (("expected", difference.expected), ("yours", difference.actual)):
        items = result.items or ()
        more = f", and {len(items) - _ROWS:,} more" if len(items) > _ROWS else ""
        listed = ", ".join(clip(summary_line(item), _PREVIEW) for item in items[:_ROWS])
        yield f"  {title}: {listed or 'nothing'}{more}"
