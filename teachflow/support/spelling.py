"""Tells a typing slip from another name that merely looks alike, such as `sample_2` or `untreated`."""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import count

_SHORTEST = 4  # among shorter words, such as `fa` and `fai`, one letter makes another word


def is_typo(typed: str, meant: str) -> bool:
    """They differ in capitals or separators only, or by one letter within one word."""
    if is_respelt(typed, meant):
        return typed != meant
    ours, theirs = (re.findall(r"[A-Z]?[a-z]+|[A-Z]+|\d+", name) for name in (typed, meant))
    if len(ours) != len(theirs):
        return False
    pairs = [(one.lower(), other.lower()) for one, other in zip(ours, theirs, strict=True)]
    differing = [pair for pair in pairs if pair[0] != pair[1]]
    return len(differing) == 1 and _is_one_slip(*differing[0])


def is_respelt(typed: str, meant: str) -> bool:
    return re.sub(r"[\W_]", "", typed).lower() == re.sub(r"[\W_]", "", meant).lower()


def only_typo(typed: str, known: Iterable[str]) -> str | None:
    """The one known name that `typed` is a slip for. None if there are several, or none."""
    found = {each for each in known if is_typo(typed, each)}
    found = {each for each in found if is_respelt(typed, each)} or found
    return found.pop() if len(found) == 1 else None


def _is_one_slip(one: str, other: str) -> bool:
    if not (one + other).isalpha():
        return False
    start = next(at for at in count() if one[at : at + 1] != other[at : at + 1])
    short, long = sorted((one[start:], other[start:]), key=len)
    if len(short) == len(long) and (short[1::-1] + short[2:]) == long:  # two letters changed places
        return len(one) >= _SHORTEST - 1
    if start + len(long) < _SHORTEST:
        return False
    # A last letter tells siblings apart: `fasta` and `fastq`.
    return short == long[1:] or (len(short) > 1 and short[1:] == long[1:])
