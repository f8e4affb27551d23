"""Dates and times as values, and Java's patterns for writing and reading them."""

from __future__ import annotations

import re
from collections.abc import Callable
from datetime import UTC, datetime, timedelta

from teachflow.diagnostics import Unsupported
from teachflow.values.model.errors import illegal
from teachflow.values.ops.comparison import Ordered

MONTHS = "January February March April May June July August September October November December"
WEEKDAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"
_FIELD = r"'((?:[^']|'')*)'|([a-zA-Z])\2*|%"


class Temporal(Ordered):
    """`when` knows its offset, except in a LocalDate or a LocalDateTime."""

    def __init__(self, when: datetime) -> None:
        self.when = when

    @property
    def rank(self) -> datetime:
        return self.when


class Date(Temporal):
    def __str__(self) -> str:
        return format_datetime(self.when, "EEE MMM dd HH:mm:ss zzz yyyy")


class LocalDate(Temporal):
    def __str__(self) -> str:
        return self.when.date().isoformat()


class LocalDateTime(Temporal):
    def __str__(self) -> str:
        return _iso(self.when)


class OffsetDateTime(Temporal):
    def __str__(self) -> str:
        return _iso(self.when) + format_datetime(self.when, "XXX")


class Instant(Temporal):
    def __str__(self) -> str:
        return _iso(self.when.astimezone(UTC), shortest="seconds") + "Z"


def _iso(when: datetime, shortest: str = "minutes") -> str:
    if when.microsecond:
        shortest = "microseconds" if when.microsecond % 1000 else "milliseconds"
    elif when.second:
        shortest = "seconds"
    return when.replace(tzinfo=None).isoformat(timespec=shortest)


def _offset(when: datetime, width: int) -> str:
    text = when.strftime("%z")
    return "Z" if text == "+0000" else (text[:3], text, f"{text[:3]}:{text[3:]}")[min(width, 3) - 1]


def _named(names: str, index: int, width: int) -> str:
    return names.split()[index][: 3 if width < 4 else None]


def _year(when: datetime, width: int) -> int:
    return when.year % 100 if width == 2 else when.year


_WRITERS: dict[str, Callable[[datetime, int], int | str]] = {
    **dict.fromkeys("yu", _year),
    # The year in which its week ends, which in late December is the next one.
    "Y": lambda when, width: _year(when + timedelta(days=6 - when.isoweekday() % 7), width),
    "M": lambda when, width: when.month if width < 3 else _named(MONTHS, when.month - 1, width),
    "d": lambda when, _: when.day,
    "D": lambda when, _: when.timetuple().tm_yday,
    "E": lambda when, width: _named(WEEKDAYS, when.weekday(), width),
    "H": lambda when, _: when.hour,
    "h": lambda when, _: when.hour % 12 or 12,
    "a": lambda when, _: "AM" if when.hour < 12 else "PM",
    "m": lambda when, _: when.minute,
    "s": lambda when, _: when.second,
    "S": lambda when, width: f"{when.microsecond:06}000"[:width],
    "z": lambda when, _: when.tzname() or "",
    "Z": lambda when, _: when.strftime("%z"),
    "X": _offset,
}
# SimpleDateFormat, which is older than java.time, has its own meaning for two letters.
_SIMPLE_WRITERS = _WRITERS | {
    "S": lambda when, _: when.microsecond // 1000,
    "u": lambda when, _: when.isoweekday(),
}
_READERS = {"yy": "%y", "MMM": "%b", "MMMM": "%B", "EEEE": "%A"} | dict(
    zip("yuMdEHhamsSZX", ("%" + code for code in "YYmdaHIpMSfzz"), strict=True)
)


def _rewrite(pattern: str, field: Callable[[str], str | None], percent: str) -> str:
    def replace(found: re.Match[str]) -> str:
        if not found[2]:
            return ("%" if found[1] is None else found[1].replace("''", "'") or "'").replace("%", percent)
        if (text := field(found[0])) is not None:
            return text
        if found[2] in "GwWFkKLQqecnNAVOx":
            raise Unsupported(f"know the date pattern letter `{found[2]}`")
        raise illegal(
            f"Illegal pattern character '{found[2]}'", "Put plain text in a date pattern inside quotes."
        )

    return re.sub(_FIELD, replace, pattern)


def format_datetime(when: datetime, pattern: str, *, simple: bool = False) -> str:
    writers = _SIMPLE_WRITERS if simple else _WRITERS

    def field(letters: str) -> str | None:
        value = writers[letters[0]](when, len(letters)) if letters[0] in writers else None
        return str(value).zfill(len(letters)) if isinstance(value, int) else value

    return _rewrite(pattern, field, "%")


def parse_datetime(text: str, pattern: str) -> datetime | None:
    try:
        return datetime.strptime(
            text, _rewrite(pattern, lambda run: _READERS.get(run) or _READERS.get(run[0]), "%%")
        )
    except (ValueError, re.error):
        return None
