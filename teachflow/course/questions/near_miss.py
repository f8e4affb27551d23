"""Says how a predicted line differs from a printed one that it is close to, without giving the line away."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from difflib import SequenceMatcher
from typing import TypeAlias

Words: TypeAlias = Sequence[str]  # the words, numbers and signs of a line

_CLOSE = 0.6
_BRACKETS = frozenset("[](){}")


def what_is_off(typed: Words, printed: Iterable[Words]) -> str:
    """As Markdown. Nothing if no printed line is close."""
    lines = list(printed)
    for ignoring, sentence in _SMALL_DIFFERENCES:
        if any(ignoring(typed) == ignoring(line) != [] for line in lines):
            return sentence
    matchers = (SequenceMatcher(None, typed, line, autojunk=False) for line in lines)
    nearest = max(matchers, key=SequenceMatcher.ratio, default=None)
    if nearest is None or nearest.ratio() < _CLOSE:
        return ""
    change, start, end, *_ = next(each for each in nearest.get_opcodes() if each[0] != "equal")
    if change == "insert":
        return f"something is missing after `` {typed[start - 1]} ``" if start else "its start is missing"
    wrong = " ".join(typed[start:end])
    return (
        f"`` {wrong} `` is not printed"
        if change == "delete"
        else f"something else stands in place of `` {wrong} ``"
    )


def _as_number(word: str) -> object:
    try:
        return Decimal(word).normalize()
    except ArithmeticError:
        return word


# What to leave out of the comparison, and what to say if the lines are then the same.
_SMALL_DIFFERENCES: Sequence[tuple[Callable[[Words], list[object]], str]] = (
    (lambda words: [word.lower() for word in words], "capital and small letters count"),
    (lambda words: list(map(_as_number, words)), "a number has the right value, but is written another way"),
    (lambda words: [word for word in words if word not in _BRACKETS], "look at the brackets"),
    (
        lambda words: [word for word in words if word[0].isalnum()],
        "look at the brackets, commas and other signs",
    ),
    (lambda words: [*sorted(words)], "it has the right parts, in another order"),
)
