"""What every kind of quiz question has: a prompt, and perhaps code that is run to find the answer."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from random import Random
from textwrap import indent
from typing import Any, ClassVar, NamedTuple, Self, TypeAlias, TypeVar

from teachflow.course.content.claims import CLAIM_KEYS, Claims, read_claims
from teachflow.course.content.fixtures import FIXTURE_KEYS, read_fixture
from teachflow.course.content.instructions import fixture_blocks
from teachflow.course.content.tables import LessonError, Table
from teachflow.course.drawing.controls import Control
from teachflow.course.drawing.prose import BLANK, code_block, inline, markdown
from teachflow.course.marking.evidence import Evidence
from teachflow.course.marking.trial import Trial
from teachflow.diagnostics import Source
from teachflow.support.wording import clip
from teachflow.views.static import Static
from teachflow.views.static.markup import Content, tag

_T = TypeVar("_T")

# As JSON holds it: an option's label, a list of labels or of steps, predicted lines as one text, or a count.
Answer: TypeAlias = Any

_KEYS = ("kind", "prompt", "explanation", "code", "given", "optional", *CLAIM_KEYS)


class WrongAnswer(NamedTuple):
    """One that the writer expects, and has feedback for."""

    answer: Answer
    feedback: str


class Question(ABC):
    kind: ClassVar[str]  # its name in `questions.toml`
    instruction: ClassVar[str]  # the heading that a learner sees
    keys: ClassVar[tuple[str, ...]]  # those that its table may have beside the common ones
    reveal_label: ClassVar[str] = "Show the answer"

    def __init__(self, name: str, table: Table, lesson_files: Mapping[str, Path], seed: int = 0) -> None:
        """Runs nothing. `seed` picks the order in which tasks end, when the code does run."""
        table.allow((*_KEYS, *self.keys))
        self.id, self._table, self._lesson_files, self._seed = name, table, lesson_files, seed
        self.prompt = table.required("prompt")
        self.explanation = table.text("explanation")
        self.code = table.text("code")
        self.fixture = read_fixture(table.table("given", FIXTURE_KEYS), lesson_files)
        self.claims = read_claims(table)
        self.wrong = tuple(map(self._read_wrong, table.tables("wrong", ("answer", "feedback"))))
        self._trials: dict[str, Trial] = {}
        if self.code.count(BLANK) > 1:
            raise table.error(f"`code` may have only one blank, `{BLANK}`")
        if self.claims.made and not self.code:
            raise table.error("claims need `code`")
        self.read(table)

    def with_seed(self, seed: int) -> Self:
        return type(self)(self.id, self._table, self._lesson_files, seed)

    # Reading

    @abstractmethod
    def read(self, table: Table) -> None:
        """Takes the keys of this kind, and raises LessonError if they make no sense."""

    def read_answer(self, table: Table) -> Answer:
        """The `answer` of one entry of `wrong`."""
        return table.get("answer", "")

    def _read_wrong(self, table: Table) -> WrongAnswer:
        if "answer" not in table.data:
            raise table.error("`answer` is missing")
        return WrongAnswer(self.read_answer(table), table.required("feedback"))

    # Running

    @property
    def has_blank(self) -> bool:
        return BLANK in self.code

    def filled(self, filling: str) -> str:
        """The code with this in its blank, indented as the blank's line is."""
        line = self.code.partition(BLANK)[0].rpartition("\n")[2]
        margin = line[: len(line) - len(line.lstrip())]
        return self.code.replace(BLANK, indent(filling, margin).lstrip(), 1)

    def fillings(self) -> list[str]:
        """What may go in the blank. The first is right."""
        return [""]

    def run_with(self, filling: str) -> Trial:
        code = self.filled(filling)
        if code not in self._trials:
            self._trials[code] = Trial(Source("question", code), self.fixture, self._seed)
        return self._trials[code]

    @property
    def real_run(self) -> Trial:
        """The run with the right answer in place."""
        return self.run_with(self.fillings()[0])

    @property
    def successful_run(self) -> Trial:
        """`real_run`, for the kinds whose code must not fail."""
        trial = self.real_run
        if trial.error is not None:
            raise LessonError(f"Question `{self.id}`", f"its code fails\n{trial.error.render()}")
        return trial

    @property
    def races(self) -> bool:
        """Whether another task order could change any run made so far."""
        return any(trial.races for trial in self._trials.values())

    # Marking

    @property
    @abstractmethod
    def answer(self) -> Answer:
        """A right answer."""

    def accepts(self, answer: Answer) -> bool:
        """`answer` may be any JSON value, since it can come from a student's file."""
        return type(answer) is type(self.answer) and bool(answer == self.answer)

    def feedback_on(self, answer: Answer) -> str:
        """Markdown for a wrong answer: the writer's words if they expected it, or else how near it came."""
        expected = (each.feedback for each in self.wrong if self.is_same_answer(each.answer, answer))
        return next(expected, "") or self.nearness(answer)

    def is_same_answer(self, expected: Answer, answer: Answer) -> bool:
        return bool(expected == answer)

    def nearness(self, answer: Answer) -> str:
        return ""

    # Drawing

    def statement(self) -> Static:
        """The prompt and what it asks about. Nothing in it gives the answer away."""
        given = "\n\n".join(fixture_blocks(self.fixture, "the code below"))
        content = [markdown(self.prompt), markdown(given), code_block(self.code) if self.code else None]
        return Static(tag("div", content), "\n\n".join(filter(None, [self.prompt, given, self.code])))

    def choices(self) -> list[tuple[str, Content]]:
        """What a learner chooses from or sorts, in the order shown: each one's text, and its HTML."""
        return []

    @abstractmethod
    def control(self) -> Control:
        """A new widget that takes an answer."""

    def conclusion(self) -> Content:
        """Shown once the question is over."""
        return inline(self.explanation)

    # Checking, for `teachflow check`

    def texts(self) -> list[str]:
        """All of its Markdown."""
        return [self.prompt, self.explanation, *(each.feedback for each in self.wrong)]

    def expected_notes(self) -> Sequence[str]:
        return self.claims.notes or ()

    def problems(self) -> Iterator[str]:
        """Where what the writer says is not what the code does."""
        if self.claims.made:
            yield from Evidence.of(self.real_run).against(self.claims)
        yield from (
            f"the `wrong` answer {each.answer!r} is right" for each in self.wrong if self.accepts(each.answer)
        )


def answer_text(answer: Answer) -> str:
    return clip("\n".join(map(str, answer)) if isinstance(answer, list) else str(answer), 400)


def bears_out(trial: Trial, claims: Claims) -> bool:
    return next(Evidence.of(trial).against(claims), None) is None


def shuffled(items: Sequence[_T], seed: str) -> list[_T]:
    return Random(seed).sample(items, len(items))


def has_same_items(answer: Answer, right: Sequence[str]) -> bool:
    return isinstance(answer, list) and sorted(answer, key=str) == sorted(right)
