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
from teachflow.values.ops.dispatch import lacking

TEMPORAL = Table("LocalDate", "LocalDateTime", "OffsetDateTime", "Instant")
CALENDAR = Table("LocalDate", "LocalDateTime", "OffsetDateTime")
CLOCK = Table("LocalDateTime", "OffsetDateTime")
TIME = Table("LocalDateTime", "OffsetDateTime", "Instant")
DATE = Table("Date")
DATE_PARSING = Table("static Date")
LOCAL_DATE = Table("LocalDate")
OFFSET_TIME = Table("OffsetDateTime")
INSTANT = Table("Instant")
SIMPLE_FORMAT = Table("SimpleDateFormat")
FORMATTER = Table("DateTimeFormatter")
LOCAL_TIME_CLASS = Table("LocalDateTime").statics

_ISO_TIME = "yyyy'-'MM'-'dd'T'HH:mm:ss"  # of the ISO constants, which add a fraction only if there is one
_EPOCH = datetime.fromtimestamp(0, UTC)


class SimpleDateFormat(Builtin):
    def __init__(self, pattern: str) -> None:
        self.pattern = pattern


class DateTimeFormatter(SimpleDateFormat):
    """A pattern for the classes of java.time."""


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


def _shifted(sign: int, moment: Temporal, by: Duration) -> Temporal:
    return _moved(timedelta(milliseconds=sign), moment, by.millis)


@CALENDAR.method("format(format: DateTimeFormatter) -> String")
def _format(moment: Temporal, form: SimpleDateFormat) -> str:
    """As text."""
    pattern = form.pattern
    if pattern.startswith(_ISO_TIME):
        fraction = f".{moment.when.microsecond:06}".rstrip(".0")
        zone = "XXX" if moment.when.tzinfo and pattern != _ISO_TIME else ""
        pattern = f"{_ISO_TIME}{fraction}{zone}"
    return format_datetime(moment.when, pattern, simple=type(form) is SimpleDateFormat)


@DATE.method("format(pattern?: String) -> String")
def _format_date(date: Temporal, pattern: str = "dd-MM-yyyy HH:mm") -> str:
    """As text, following a pattern such as 'yyyy-MM-dd HH:mm'."""
    return _format(date, SimpleDateFormat(pattern))


def _field(letters: str, moment: Temporal) -> int | str:
    text = format_datetime(moment.when, letters)
    return int(text) if text.isdecimal() else text.upper()


for _table, _before, _after in ((TEMPORAL, "isBefore", "isAfter"), (DATE, "before", "after")):
    _other = f"(other: {'|'.join(_table.kinds)}) -> Boolean"
    _table.add(_before + _other, "Whether it is earlier.", lambda own, other: compare(own, other) < 0)
    _table.add(_after + _other, "Whether it is later.", lambda own, other: compare(own, other) > 0)

for _table, _fields in (
    (CALENDAR, {"Year": "y", "MonthValue": "M", "DayOfMonth": "d", "DayOfYear": "D"}),
    (CLOCK, {"Hour": "H", "Minute": "m", "Second": "s"}),
):
    for _name, _letter in _fields.items():
        _table.add(f"get{_name}() -> Integer", "This field.", partial(_field, _letter))
CALENDAR.add("getMonth() -> String", "The month's name, in capitals.", partial(_field, "MMMM"))
CALENDAR.add("getDayOfWeek() -> String", "The day's name, in capitals.", partial(_field, "EEEE"))

for _name, _sign in (("plus", 1), ("minus", -1)):
    TIME.add(f"{_name}(amount: Duration) -> Object", "Moved by this long.", partial(_shifted, _sign))
    for _table, _units in ((CALENDAR, "weeks days"), (CLOCK, "hours minutes"), (TIME, "seconds")):
        for _unit in _units.split():
            _move = partial(_moved, timedelta(**{_unit: _sign}))
            _table.add(f"{_name}{_unit.title()}(n: Integer) -> Object", f"Moved by {_unit}.", _move)

for _table, _kind in (
    (CLOCK, LocalDate),
    (OFFSET_TIME, LocalDateTime),
    (OFFSET_TIME, Instant),
    (DATE, Instant),
):
    _table.add(f"to{_kind.kind}() -> {_kind.kind}", f"As a {_kind.kind}.", partial(_converted, _kind))

DATE.add("getTime() -> Integer", "Milliseconds since 1970.", _millis)
INSTANT.add("toEpochMilli() -> Integer", "Milliseconds since 1970.", _millis)
for _table, _name in ((INSTANT, "getEpochSecond"), (OFFSET_TIME, "toEpochSecond")):
    _table.add(f"{_name}() -> Integer", "Seconds since 1970.", lambda moment: Long(_millis(moment) // 1000))
OFFSET_TIME.add(
    "format(pattern: String) -> String",
    "As text.",
    lambda time, pattern: _format(time, DateTimeFormatter(pattern)),
)

SIMPLE_FORMAT.add("format(date: Date) -> String", "The date as text.", lambda form, date: _format(date, form))
SIMPLE_FORMAT.add(
    "parse(text: String) -> Date", "The date in some text.", lambda form, text: _parse(Date, text, form)
)
FORMATTER.add(
    f"format(time: {'|'.join(CALENDAR.kinds)}) -> String", "As text.", lambda form, time: _format(time, form)
)


_USE_JAVA = "Nextflow leaves out Groovy's date methods. Use java.time, as in `LocalDate.now().plusDays(1)`."
for _table, _names in (
    (DATE, "plus minus toLocalDate toLocalDateTime"),
    (LOCAL_DATE, "plus minus"),
    (DATE_PARSING, "parse"),
):
    _table.refuse(_names, "Nextflow lacks this.", lacking(_USE_JAVA))

DATE.statics.add("new() -> Date", "Now.", partial(_make, Date, datetime.now))
DATE.statics.add("new(milliseconds: Integer) -> Date", "This long after 1970.", partial(_at_millis, Date))
for _table, _type in (
    (LOCAL_DATE.statics, LocalDate),
    (LOCAL_TIME_CLASS, LocalDateTime),
    (OFFSET_TIME.statics, OffsetDateTime),
    (INSTANT.statics, Instant),
):
    _table.add(f"now() -> {_type.kind}", "Now.", partial(_make, _type, datetime.now))
    _table.add(
        f"parse(text: String, format?: DateTimeFormatter) -> {_type.kind}",
        "From text.",
        partial(_parse, _type),
    )
_DAY = "year: Integer, month: Integer, day: Integer"
LOCAL_DATE.statics.add(f"of({_DAY}) -> LocalDate", "This day.", partial(_of, LocalDate))
LOCAL_TIME_CLASS.add(
    f"of({_DAY}, hour: Integer, minute: Integer, second?: Integer) -> LocalDateTime",
    "This time.",
    partial(_of, LocalDateTime),
)
INSTANT.statics.add(
    "ofEpochMilli(milliseconds: Integer) -> Instant", "This long after 1970.", partial(_at_millis, Instant)
)
SIMPLE_FORMAT.statics.add("new(pattern: String) -> SimpleDateFormat", "A date format.", SimpleDateFormat)
FORMATTER.statics.add("ofPattern(pattern: String) -> DateTimeFormatter", "A date format.", DateTimeFormatter)
for _name, _pattern in (
    ("ISO_DATE|ISO_LOCAL_DATE", "yyyy-MM-dd"),
    ("BASIC_ISO_DATE", "yyyyMMdd"),
    ("ISO_LOCAL_DATE_TIME", _ISO_TIME),
    ("ISO_DATE_TIME|ISO_OFFSET_DATE_TIME", f"{_ISO_TIME}XXX"),
):
    FORMATTER.statics.add(
        f"{_name}: DateTimeFormatter", f"The format {_pattern}.", partial(DateTimeFormatter, _pattern)
    )
