"""A learner's answers, in one file that several notebooks share."""

from __future__ import annotations

import json
import os
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from teachflow.course.files import explaining_io, unused_name
from teachflow.diagnostics import AbortError
from teachflow.support.atomic import write_atomically
from teachflow.support.locking import file_lock

VERSION = 2  # 1 lacks an exercise's `code`
HAND_IN_SUFFIX = ".answers.json"


@dataclass
class Answered:
    first: Any = None
    latest: Any = None
    attempts: int = 0
    right: bool = False  # the latest answer
    missed: bool = False  # it waits in the review until it is answered there at the first try


@dataclass
class Attempted:
    attempts: int = 0
    solved: bool = False
    hints: int = 0
    saw_solution: bool = False
    code: str = ""  # the latest that passed


@dataclass
class SavedProgress:
    questions: dict[str, Answered] = field(default_factory=dict)
    exercises: dict[str, Attempted] = field(default_factory=dict)

    def to_json(self) -> bytes:
        return (json.dumps({"version": VERSION, **asdict(self)}, indent=1, sort_keys=True) + "\n").encode()


class Damaged(ValueError):
    """The file is not a record of progress."""


class TooNew(ValueError):
    """A later teachflow wrote the file."""


def parse_progress(raw: bytes) -> SavedProgress:
    try:
        data = json.loads(raw)
        if data["version"] > VERSION:
            raise TooNew("a newer teachflow wrote it")
        record = SavedProgress(
            {name: Answered(**each) for name, each in data["questions"].items()},
            {name: Attempted(**each) for name, each in data["exercises"].items()},
        )
    except TooNew:
        raise
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        raise Damaged("it is not a file of teachflow's progress") from None
    for entry in (*record.questions.values(), *record.exercises.values()):
        blank = vars(type(entry)())
        if any(
            kept is not None and type(getattr(entry, key)) is not type(kept) for key, kept in blank.items()
        ):
            raise Damaged("it holds a value of the wrong type")
    return record


class Progress:
    """Reads and edits `progress.json`. A fault of the file raises nothing, and is put in `warnings`."""

    def __init__(self, home: Path) -> None:
        self.path = home / "progress.json"
        self.warnings: list[str] = []

    def read(self) -> SavedProgress:
        if not os.path.lexists(self.path):
            return SavedProgress()
        with self._editing() as record:
            return record

    def answer(self, question: str, answer: Any, *, right: bool, reviewed: bool = False) -> None:
        """Records an answer, or None if the learner gave up. `reviewed` marks a first try in a review."""
        with self._editing() as record:
            entry = record.questions.setdefault(question, Answered(first=answer))
            if answer is not None:
                entry.latest, entry.right = answer, right
                entry.attempts += 1
            entry.missed = not right or (entry.missed and not reviewed)

    def export(self, name: str) -> Path:
        """Writes a copy to hand in, over an earlier one but over nothing else."""
        record = self.read()
        if self.warnings:
            raise AbortError("progress", "\n".join(self.warnings))
        target = self.path.parent / f"{name.removesuffix(HAND_IN_SUFFIX)}{HAND_IN_SUFFIX}"
        with explaining_io():
            try:
                parse_progress(target.read_bytes())
            except FileNotFoundError:
                pass
            except ValueError:
                raise AbortError("progress", f"{target} holds something else. Give another name.") from None
            write_atomically(target, record.to_json())
        return target

    def attempt(self, exercise: str, code: str, *, passed: bool) -> None:
        with self.exercise(exercise) as entry:
            entry.attempts += 1
            if passed:
                entry.solved, entry.code = True, code.strip("\n")

    @contextmanager
    def exercise(self, name: str) -> Iterator[Attempted]:
        """The entry, to be changed."""
        with self._editing() as record:
            yield record.exercises.setdefault(name, Attempted())

    @contextmanager
    def _editing(self) -> Iterator[SavedProgress]:
        with ExitStack() as held:
            try:
                locked = held.enter_context(file_lock(self.path.with_name(".progress.lock")))
            except OSError as error:
                self._cannot("write", error)
                locked = False
            record = self._load(locked)
            before = record.to_json() if record else None
            yield record or SavedProgress()
            if record and locked and record.to_json() != before:
                try:
                    write_atomically(self.path, record.to_json(), durable=True)
                except OSError as error:
                    self._cannot("write", error)

    def _load(self, locked: bool) -> SavedProgress | None:
        """None if the file must be left as it is."""
        try:
            return parse_progress(self.path.read_bytes())
        except FileNotFoundError:
            return SavedProgress()
        except OSError as error:
            self._cannot("read", error)
        except TooNew:
            self._warn(
                f"A newer teachflow wrote {self.path}, so it is left alone and your answers are not saved."
                " Upgrade teachflow to go on with it."
            )
        except Damaged:
            return self._set_aside() if locked else None
        return None

    def _set_aside(self) -> SavedProgress | None:
        aside = unused_name(self.path.parent, f"progress.damaged-{time.strftime('%Y-%m-%d')}", ".json")
        try:
            self.path.rename(aside)
        except OSError as error:
            self._cannot("move the damaged file", error)
            return None
        self._warn(f"{self.path} was damaged. It is kept as {aside.name}, and your progress starts afresh.")
        return SavedProgress()

    def _cannot(self, action: str, error: OSError) -> None:
        self._warn(f"Your answers are not saved. teachflow cannot {action} {self.path}: {error.strerror}.")

    def _warn(self, warning: str) -> None:
        if warning not in self.warnings:
            self.warnings.append(warning)
