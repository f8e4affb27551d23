"""Works out how a sample sheet was saved, and where `splitCsv` will read it otherwise."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, islice, repeat
from typing import NamedTuple

from teachflow.coach import wording
from teachflow.coach.fixes.edits import quoted
from teachflow.diagnostics import ScriptError
from teachflow.support.wording import listed
from teachflow.values import FilePath, Value
from teachflow.values.splitters.reading import read_lines

_SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars"}
_HEAD = 50  # lines that decide the layout
_UNIT = r"|-|%|\(.*\)|\[.*\]|[^\W\d]{1,4}(/[^\W\d]{1,3})?"
_NO_ROW = "It is read as a row.", "Delete that line."
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


class SheetFault(NamedTuple):
    what: str  # completes "The sheet ..."
    cause: str
    advice: str = ""
    options: Mapping[str, str] = {}  # as code
    in_rows: bool = False  # only some rows are at fault


def sheet_faults(source: str | FilePath, options: Mapping[str, Value]) -> Iterator[SheetFault]:
    """What `splitCsv` will misread. Each fault assumes the earlier ones mended, so one fix holds all."""
    sheet = _Sheet(source, options)
    yield from sheet.open()
    checks = sheet.separator, sheet.title, sheet.quotes, sheet.header, sheet.padding, sheet.rows, sheet.ends
    for check in checks if any(sheet.lines) else ():
        yield from check()


class _Sheet:
    def __init__(self, source: str | FilePath, options: Mapping[str, Value]) -> None:
        self._source, self._options = source, options
        self._sep: str = options.get("sep") or ","
        self._quote: str = options.get("quote") or ""
        self._skip: int = max(options.get("skip", 0), 0)
        self._has_header = options.get("header") is True
        self.lines: list[str] = []  # after those skipped
        self._text = ""

    def open(self) -> Iterator[SheetFault]:
        charset, start = self._options.get("charset"), b""
        if isinstance(self._source, FilePath):
            with open(self._source, "rb") as file:
                start = file.read(4)
        if start in _WORKBOOKS:
            cause = "`splitCsv` reads plain text, and no option makes it read a workbook."
            yield SheetFault("is a spreadsheet workbook, and not CSV text", cause, "Save it as 'CSV UTF-8'.")
            return
        if not charset and (start[:2] in (b"\xff\xfe", b"\xfe\xff") or start[1:2] == start[3:4] == b"\0"):
            charset = "UTF-16LE" if start[1] == 0 else "UTF-16"
            yield _encoded(charset, "as Excel's 'Unicode Text' and PowerShell do")
        try:
            self._read(charset)
        except ScriptError as error:
            if error.diagnostic.code == "not-utf8" and not charset:
                self._read("latin-1")
                yield _encoded("windows-1252", "as Excel's plain 'CSV' does on Windows")

    def _read(self, charset: str | None) -> None:
        limit = self._options.get("limit", 0)
        lines = read_lines(self._source, charset, self._options.get("decompress"))
        stop = self._skip + limit + self._has_header if limit > 0 else None
        self.lines = list(islice(lines, self._skip, stop))
        self._text = "\n".join(self.lines)

    def _fields(self, line: str, sep: str = "") -> list[str]:
        sep = sep or self._sep
        if (self._quote or '"') not in line or len(sep) > 1:
            return line.split(sep)
        import csv  # only a sheet with quotes pays for this import

        return next(csv.reader([line], delimiter=sep, quotechar=self._quote or '"'))

    def _usual_width(self, sep: str) -> tuple[int, int]:
        """The commonest number of fields, and how many of the first lines have it."""
        widths = Counter(len(self._fields(line, sep)) for line in self.lines[:_HEAD] if line)
        return max(widths.items(), key=lambda pair: (pair[1], pair[0]))

    def separator(self) -> Iterator[SheetFault]:
        first = next(filter(None, self.lines))
        stated = re.fullmatch(r'"?sep=(.)"?', first)

        def fit(sep: str) -> int:
            width, lines = self._usual_width(sep)
            head = "\n".join(self.lines[:_HEAD])
            is_decimal = sep == "," and ";" in first and not re.search(r"(?<!\d),|,(?!\d)", head)
            return lines if width > 1 and not is_decimal else 0

        tried = [self._sep, *(sep for sep in _SEPARATORS if sep in first)]
        best = stated[1] if stated else max(tried, key=fit)
        if best != self._sep and (stated or fit(best) * 2 > sum(map(bool, self.lines[:_HEAD]))):
            used, self._sep = _SEPARATORS.get(self._sep, wording.shown(self._sep)), best
            what = f"separates its fields with {_SEPARATORS.get(best, best)}"
            cause = f"`splitCsv` splits only at {used}, so the fields are not told apart."
            yield SheetFault(what, cause, options={"sep": quoted(best)})

    def title(self) -> Iterator[SheetFault]:
        width, _ = self._usual_width(self._sep)
        rows = [self._fields(line) if line else [] for line in self.lines[:_HEAD]]
        filled = [sum(map(bool, row)) for row in rows]
        full = (at for at, row in enumerate(rows) if len(row) == width and filled[at] >= min(width, 2))
        start = next(full, 0)
        if not all(rows[start]) and _starts_with_header(rows[start + 1 :]):
            start += 1  # headings over groups of columns
        above = [line for line in self.lines[:start] if line]
        if not start or not (above or self._has_header):
            return
        # With no header to go by, `A1,,` may be a title or a row.
        sizes = filled if self._has_header else list(map(len, rows))
        is_plain = all(sizes[at] <= 1 or self.lines[at].startswith("#") for at in range(start))
        if is_plain or not filled[start - 1] or _starts_with_header(rows[start:]):
            self._skip, self.lines = self._skip + start, self.lines[start:]
            self._text = "\n".join(self.lines)
            taken = "the header" if self._has_header else "a row"
            what = f"starts with {wording.shown(above[0]) if above else 'an empty line'}, above its table"
            cause = f"`splitCsv` takes the very first line as {taken}."
            yield SheetFault(what, cause, options={"skip": str(self._skip)})

    def quotes(self) -> Iterator[SheetFault]:
        if '"' not in self._text:
            return
        sep = re.escape(self._sep)
        fields = re.finditer(rf'(?:^|(?<={sep}))"((?:[^"]|"")*+)"(?={sep}|$)', self._text, re.MULTILINE)
        if not (first := next(fields, None)):
            return
        may_be_odd = '""' in self._text or any(line.count('"') % 2 for line in self.lines)
        odd = (each for each in chain([first], fields) if re.search('["\n]', each[1]))
        if may_be_odd and (field := next(odd, None)):
            what = "a line break" if "\n" in field[1] else "a doubled quote"
            cause = "`splitCsv` cannot read such a field, even with the `quote` option."
            advice = "Take it out of that cell."
            yield SheetFault(f"has {what} inside the field {wording.shown(field[0])}", cause, advice)
            self.lines, self._text = self.lines[:1], ""
        elif not self._quote:
            yield SheetFault(
                f"has quoted fields, such as {wording.shown(first[0])}",
                "By default quotes mean nothing to `splitCsv`: they stay in the field, and protect no"
                " separator.",
                options={"quote": "'\"'"},
            )

    def header(self) -> Iterator[SheetFault]:
        names = self._fields(self.lines[0]) if self._has_header else []
        if not all(names):
            own = ", ".join(quoted(name.strip() or f"column{at + 1}") for at, name in enumerate(names))
            yield SheetFault(
                f"has no name for column {names.index('') + 1}",
                "A separator at the start or end of the header makes such a column, and `splitCsv` refuses"
                " it.",
                options={"header": f"[{own}]", "skip": str(self._skip + 1)},
            )
        elif twice := [name for name, times in Counter(names).items() if times > 1]:
            what = f"has two columns headed {wording.shown(twice[0])}"
            yield SheetFault(what, "A row keeps only the last of them.", "Give each its own name.")

    def padding(self) -> Iterator[SheetFault]:
        sep = re.escape(self._sep)
        for blank in (" ", "\u00a0"):
            if blank == self._sep or blank not in self._text or (blank == " " and self._options.get("strip")):
                continue
            edges = (f"{blank}{self._sep}", f"{self._sep}{blank}", f"{blank}\n", f"\n{blank}")
            if not any(map(f"\n{self._text}\n".__contains__, edges)):
                continue
            lines = (line for line in self.lines if re.search(rf"(^|{sep}){blank}|{blank}($|{sep})", line))
            fields = (field for line in lines for field in self._fields(line) if field.strip())
            if (field := next((each for each in fields if each != each.strip(blank)), None)) is None:
                continue
            if blank == " ":
                what = f"has spaces around fields, such as {wording.shown(field)}"
                cause = "`splitCsv` keeps them, so such a name or key matches nothing."
                yield SheetFault(what, cause, options={"strip": "true"})
            else:
                what = f"has a non-breaking space in {wording.shown(field)}"
                cause = "It looks like a space, but `strip: true` does not remove it."
                yield SheetFault(what, cause, "Delete it in the sheet.")

    def rows(self) -> Iterator[SheetFault]:
        sep, header = self._sep, self._options.get("header")
        first = next(filter(None, self.lines))
        width = len(self._fields(first)) if self._has_header else self._usual_width(sep)[0]
        is_even = set(map(str.count, filter(None, self.lines), repeat(sep))) == {width - 1}
        is_full = (width == 1 or sep * (width - 1) not in self.lines) and " \n" not in f"{self._text}\n"
        if is_even and is_full and not (self._has_header and self.lines.count(first) > 1):
            return
        kinds: dict[tuple[str, str, str], list[int]] = {}
        for at, line in enumerate(self.lines):
            is_header = self._has_header and at > 0 and line == first
            if line and (fault := _row_fault(self._fields(line), width, bool(header), is_header)):
                kinds.setdefault(fault, []).append(at)
        for (what, cause, advice), places in kinds.items():
            numbers = listed((str(self._skip + at + 1) for at in places), len(places))
            where, line = f"line{'s' * (len(places) > 1)} {numbers}", wording.shown(self.lines[places[0]])
            yield SheetFault(f"{what} on {where}", cause.format(line=line), advice, in_rows=True)

    def ends(self) -> Iterator[SheetFault]:
        """Rows that a spreadsheet has round its data."""
        first = self._fields(self.lines[1]) if self._has_header and self.lines[2:] else []
        if any(first) and not first[0] and all(re.fullmatch(_UNIT, field) for field in first):
            what = f"has {wording.shown(self.lines[1])} under its header, which looks like units"
            yield SheetFault(what, *_NO_ROW, in_rows=True)
        last = next(filter(None, reversed(self.lines)))
        fields = self._fields(last)
        if re.fullmatch(r"(?i)(grand )?(totals?|sum|mean|average):?", fields[0]) and not all(fields):
            what = f"ends with {wording.shown(last)}, which looks like a summary"
            yield SheetFault(what, *_NO_ROW, in_rows=True)


def _encoded(charset: str, how: str) -> SheetFault:
    cause = f"`splitCsv` expects UTF-8. This file seems to use {charset}, {how}."
    return SheetFault("is not saved as UTF-8", cause, options={"charset": quoted(charset)})


def _starts_with_header(rows: Sequence[Sequence[str]]) -> bool:
    """Whether the first row is full of words, and the next has a number."""
    has_number = [any(re.fullmatch(r"[-\d.,/:]+", field) for field in row) for row in rows[:2]]
    return has_number == [False, True] and all(rows[0])


def _row_fault(
    fields: Sequence[str], width: int, is_named: bool, is_header: bool
) -> tuple[str, str, str] | None:
    """What the sheet does on such a line, the cause with a `{line}` to fill in, and the advice."""
    if not "".join(fields).strip():
        cause = "Only a line with nothing at all on it is skipped. Separators or spaces make it a row."
        test = f"row{'.values()' * is_named}.any {{ field -> field?.trim() }}"
        return "has an empty row", cause, f"Delete such lines, or add `.filter {{ row -> {test} }}`."
    if is_header:
        return "repeats its header", *_NO_ROW
    if len(fields) < width:
        cause = f"{{line}} has fewer than {width} fields, so the last ones read as `null`."
        return (
            "has too few fields",
            f"{cause} `splitCsv` knows no comments.",
            "Complete or delete such lines.",
        )
    if len(fields) > width and (not is_named or any(fields[width:])):
        cause = (
            f"{{line}} has more than {width} fields, so they shift{', and the last are dropped' * is_named}."
        )
        advice = "If a field holds the separator, put it in double quotes, and give `quote: '\"'`."
        return "has too many fields", cause, advice
    return None
