"""The basics of Date, SimpleDateFormat and java.time."""

from __future__ import annotations

from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from functools import partial

from teachflow.values.model.datetimes import (
    Date,
    Instant,
    LocalDate,
    LocalDateTime,
    OffsetDateTime,
    Temporal,
    format_datetime,
    parse_datetime,
)
from teachflow.values.model.errors import failure
from teachflow.values.model.method_tables import Table
from teachflow.values.model.numbers import Long
from teachflow.values.model.objects import Builtin, Value
from teachflow.values.model.quantities import Duration
from teachflow.values.ops.comparison import compare

TEMPORAL = Table("Date", "LocalDate", "LocalDateTime", "OffsetDateTime", "Instant")
CALENDAR = Table("LocalDate", "LocalDateTime", "OffsetDateTime")
DATE = Table("Date")
INSTANT = Table("Instant", "OffsetDateTime")
FORMAT = Table("SimpleDateFormat", "DateTimeFormatter")
DATE_CLASS = Table("Date", static=True)
LOCAL_DATE_CLASS = Table("LocalDate", static=True)
LOCAL_TIME_CLASS = Table("LocalDateTime", static=True)
OFFSET_TIME_CLASS = Table("OffsetDateTime", static=True)
INSTANT_CLASS = Table("Instant", static=True)
SIMPLE_FORMAT_CLASS = Table("SimpleDateFormat", static=True)
FORMATTER_CLASS = Table("DateTimeFormatter", static=True)

_ISO_TIME = "yyyy'-'MM'-'dd'T'HH:mm:ss"  # of the ISO constants, which add a fraction only if there is one
_EPOCH = datetime.fromtimestamp(0, UTC)


class SimpleDateFormat(Builtin):
    __slots__ = ("pattern",)
    kind = "SimpleDateFormat"

    def __init__(self, pattern: str) -> None:
        self.pattern = pattern


class DateTimeFormatter(SimpleDateFormat):
    __slots__ = ()
    kind = "DateTimeFormatter"


def _make(kind: type[Temporal], build: Callable[[], datetime | None], what: object = "") -> Temporal:
    """A date or time of this kind, in the local zone unless `build` names one."""
    try:
        when = build()
        if when is not None and kind in (LocalDate, LocalDateTime):
            return kind(datetime(*when.timetuple()[:3]) if kind is LocalDate else when.replace(tzinfo=None))
        if when is not None:
            return kind(when if when.tzinfo and kind is OffsetDateTime else when.astimezone())
    except (ValueError, OverflowError):
        pass
    raise failure(
        "bad-date",
        "ParseException" if kind is Date else "DateTimeParseException",
        f"Not a valid date: {what}",
    )


def _parse(kind: type[Temporal], text: str, form: SimpleDateFormat | None = None) -> Temporal:
    pattern = form.pattern if form and not form.pattern.startswith(_ISO_TIME) else ""
    return _make(
        kind, lambda: parse_datetime(text, pattern) if pattern else datetime.fromisoformat(text), text
    )


def _of(kind: type[Temporal], *fields: Value) -> Temporal:
    return _make(kind, lambda: datetime(*fields), "-".join(map(str, fields)))


def _at_millis(kind: type[Temporal], millis: int) -> Temporal:
    return _make(kind, lambda: _EPOCH + timedelta(milliseconds=millis), millis)


def _converted(kind: type[Temporal], moment: Temporal) -> Temporal:
    return _make(kind, lambda: moment.when, moment)


def _millis(moment: Temporal) -> Long:
    return Long((moment.when - _EPOCH) // timedelta(milliseconds=1))


def _moved(unit: timedelta, moment: Temporal, count: int) -> Temporal:
    return _make(type(moment), lambda: moment.when + unit * count, f"{moment} moved by {count}")


def _shifted(sign: int, moment: Temporal, by: int | Duration) -> Temporal:
    if isinstance(by, Duration):
        return _moved(timedelta(milliseconds=sign), moment, by.millis)
    return _moved(
        timedelta(days=sign) if type(moment) in (Date, LocalDate) else timedelta(seconds=sign), moment, by
    )


@TEMPORAL.method("format(pattern: String|SimpleDateFormat|DateTimeFormatter) -> String")
def _format(moment: Temporal, pattern: str | SimpleDateFormat) -> str:
    """As text, following a pattern such as 'yyyy-MM-dd HH:mm'."""
    if isinstance(pattern, SimpleDateFormat) and pattern.pattern.startswith(_ISO_TIME):
        fraction = f".{moment.when.microsecond:06}".rstrip(".0")
        zone = "XXX" if moment.when.tzinfo and pattern.pattern != _ISO_TIME else ""
        pattern = f"{_ISO_TIME}{fraction}{zone}"
    return format_datetime(moment.when, pattern if isinstance(pattern, str) else pattern.pattern)


_ANY = "|".join(TEMPORAL.kinds)
add = TEMPORAL.add
add(
    "plus(amount: Integer|Duration) -> Object",
    "Later: a date by days, a time by seconds.",
    partial(_shifted, 1),
)
add("minus(amount: Integer|Duration) -> Object", "Earlier, in the same way.", partial(_shifted, -1))
add(
    f"isBefore|before(other: {_ANY}) -> Boolean",
    "Whether it is earlier.",
    lambda own, other: compare(own, other) < 0,
)
add(
    f"isAfter|after(other: {_ANY}) -> Boolean",
    "Whether it is later.",
    lambda own, other: compare(own, other) > 0,
)
for _kind in (LocalDate, LocalDateTime, Instant):
    add(f"to{_kind.kind}() -> {_kind.kind}", f"As a {_kind.kind}.", partial(_converted, _kind))

add = CALENDAR.add
for _name, _letter in zip(
    ("Year", "MonthValue", "DayOfMonth", "DayOfYear", "Hour", "Minute", "Second"), "yMdDHms", strict=True
):
    add(
        f"get{_name}() -> Integer",
        "This field.",
        partial(lambda letter, moment: int(_format(moment, letter)), _letter),
    )
add("getMonth() -> String", "The month's name, in capitals.", lambda moment: _format(moment, "MMMM").upper())
add(
    "getDayOfWeek() -> String", "The day's name, in capitals.", lambda moment: _format(moment, "EEEE").upper()
)
for _unit in ("weeks", "days", "hours", "minutes", "seconds"):
    for _name, _sign in (("plus", 1), ("minus", -1)):
        _step = timedelta(**{_unit: _sign})
        add(f"{_name}{_unit.title()}(n: Integer) -> Object", f"Moved by {_unit}.", partial(_moved, _step))

DATE.add("getTime() -> Integer", "Milliseconds since 1970.", _millis)
DATE.add(
    "format() -> String", "As day, month, year and time.", lambda date: _format(date, "dd-MM-yyyy HH:mm")
)
DATE.add(
    "minus(other: Date) -> Integer", "The days between.", lambda a, b: (a.when.date() - b.when.date()).days
)
INSTANT.add("toEpochMilli() -> Integer", "Milliseconds since 1970.", _millis)
INSTANT.add(
    "toEpochSecond|getEpochSecond() -> Integer", "Seconds since 1970.", lambda m: Long(_millis(m) // 1000)
)
FORMAT.add(
    f"format(moment: {_ANY}) -> String", "The moment as text.", lambda form, moment: _format(moment, form)
)
FORMAT.add(
    "parse(text: String) -> Date", "The date in some text.", lambda form, text: _parse(Date, text, form)
)

DATE_CLASS.add("new() -> Date", "Now.", partial(_make, Date, datetime.now))
DATE_CLASS.add("new(milliseconds: Integer) -> Date", "This long after 1970.", partial(_at_millis, Date))
DATE_CLASS.add(
    "parse(pattern: String, text: String) -> Date",
    "The date in some text.",
    lambda pattern, text: _parse(Date, text, SimpleDateFormat(pattern)),
)
for _table, _type in (
    (LOCAL_DATE_CLASS, LocalDate),
    (LOCAL_TIME_CLASS, LocalDateTime),
    (OFFSET_TIME_CLASS, OffsetDateTime),
    (INSTANT_CLASS, Instant),
):
    _table.add(f"now() -> {_type.kind}", "Now.", partial(_make, _type, datetime.now))
    _table.add(
        f"parse(text: String, format?: DateTimeFormatter) -> {_type.kind}",
        "From text.",
        partial(_parse, _type),
    )
_DAY = "year: Integer, month: Integer, day: Integer"
LOCAL_DATE_CLASS.add(f"of({_DAY}) -> LocalDate", "This day.", partial(_of, LocalDate))
LOCAL_TIME_CLASS.add(
    f"of({_DAY}, hour: Integer, minute: Integer, second?: Integer) -> LocalDateTime",
    "This time.",
    partial(_of, LocalDateTime),
)
INSTANT_CLASS.add(
    "ofEpochMilli(milliseconds: Integer) -> Instant", "This long after 1970.", partial(_at_millis, Instant)
)
SIMPLE_FORMAT_CLASS.add("new(pattern: String) -> SimpleDateFormat", "A date format.", SimpleDateFormat)
FORMATTER_CLASS.add("ofPattern(pattern: String) -> DateTimeFormatter", "A date format.", DateTimeFormatter)
for _name, _pattern in (
    ("ISO_DATE|ISO_LOCAL_DATE", "yyyy-MM-dd"),
    ("BASIC_ISO_DATE", "yyyyMMdd"),
    ("ISO_LOCAL_DATE_TIME", _ISO_TIME),
    ("ISO_DATE_TIME|ISO_OFFSET_DATE_TIME", f"{_ISO_TIME}XXX"),
):
    FORMATTER_CLASS.add(
        f"{_name}: DateTimeFormatter", f"The format {_pattern}.", partial(DateTimeFormatter, _pattern)
    )
