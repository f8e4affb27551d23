"""String methods that need no regular expression."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import lru_cache, partial

from teachflow.diagnostics import ScriptError
from teachflow.values.java.lines import normalized
from teachflow.values.java.string_format import format_values
from teachflow.values.model.containers import Array
from teachflow.values.model.errors import check_length, check_size, illegal
from teachflow.values.model.method_tables import Table
from teachflow.values.model.numbers import BLANKS, SPACES, Char, to_int
from teachflow.values.model.objects import Closure, Value
from teachflow.values.ops.casts import NUMBER_FROM_TEXT, cast
from teachflow.values.ops.iteration import as_list
from teachflow.values.ops.operators import plus
from teachflow.values.ops.printing import java_text, joined, show

STRING = Table("String")


def lines_of(text: str) -> list[str]:
    lines = normalized(text).split("\n")
    check_size(len(lines) - 1)
    return lines if lines[-1] else lines[:-1]


def each_line(lines: Value, action: Closure, first: int) -> Value:
    result = None
    for number, line in enumerate(lines, first):
        result = action(line, number) if action.arity == 2 else action(line)
    return result


@STRING.method("tokenize(delimiters?: String) -> List")
def _tokenize(text: str, delimiters: str = " \t\n\r\f") -> list[str]:
    """Split at each of the delimiter characters, dropping empty pieces."""
    if not delimiters:
        return [text] if text else []
    for other in delimiters[1:]:
        text = text.replace(other, delimiters[0])
    check_size(len(pieces := list(filter(None, text.split(delimiters[0])))))
    return pieces


@STRING.method("multiply(times: Number) -> String")
def _repeat(text: str, times: Value) -> str:
    """The text, repeated: the `*` operator."""
    count = to_int(times)
    if count < 0:
        raise illegal(f"multiply() should be called with a number of 0 or greater not: {count}")
    check_length(len(text) * count)
    return text * count


@STRING.method("replace(target: String, replacement: String) -> String")
def _replace(text: str, target: str, replacement: str) -> str:
    """Replace each occurrence of some plain text."""
    if len(replacement) > len(target):
        check_length(len(text) + text.count(target) * (len(replacement) - len(target)))
    return text.replace(target, replacement)


@STRING.method("count(part: String) -> Integer")
def _count(text: str, part: str) -> int:
    """How often the part occurs, overlaps included."""
    if len(part) < 2 or part[0] not in part[1:]:  # it cannot overlap itself
        return text.count(part)
    return sum(1 for _ in re.finditer(f"(?={re.escape(part)})", text))


def padding(fill: str, length: int) -> str:
    if length > 0 and not fill:
        raise illegal("The padding cannot be empty")
    check_length(length)
    return (fill * (length // len(fill) + 1))[:length] if length > 0 else ""


def _padder(share_before: Callable[[int], int]) -> Callable[..., str]:
    def pad(text: str, width: Value, fill: str = " ") -> str:
        if (missing := to_int(width) - len(text)) <= 0:
            return text
        before = share_before(missing)
        if len(fill) != 1:
            return padding(fill, before) + text + padding(fill, missing - before)
        check_length(missing)
        return fill * before + text + fill * (missing - before)

    return pad


def _expand_ranges(characters: str) -> str:
    def between(span: re.Match[str]) -> str:
        first, last = ord(span[1]), ord(span[2])
        step = 1 if first <= last else -1
        return "".join(map(chr, range(first, last + step, step)))

    return re.sub(r"(?s)(.)-(.)", between, characters)


@STRING.method("tr(source: String, replacement: String) -> String")
def _translate(text: str, source: str, replacement: str) -> str:
    """Swap each source character for the one at the same place in the replacement."""
    return text.translate(_translation(source, replacement))


@lru_cache(maxsize=64)
def _translation(source: str, replacement: str) -> dict[int, str]:
    source, replacement = _expand_ranges(source), _expand_ranges(replacement)
    if source and not replacement:
        raise illegal("`tr` needs at least one replacement character")
    return dict(zip(map(ord, source), replacement + replacement[-1:] * len(source), strict=False))


def _digest(algorithm: str, text: str) -> str:
    import hashlib

    return hashlib.new(algorithm, text.encode("utf-8", "replace"), usedforsecurity=False).hexdigest()


def _parses(kind: str, text: str) -> bool:
    try:
        NUMBER_FROM_TEXT[kind](text)
    except ScriptError:
        return False
    return True


def _plus(text: str, other: Value) -> Value:
    return plus(str(text), other)


def _format(template: str, *values: Value) -> str:
    """Unlike `sprintf`, it spreads only an array over the format, never a list."""
    return format_values(template, values[0] if len(values) == 1 and type(values[0]) is Array else values)


def _stepped(step: int, text: str) -> str:
    return text[:-1] + chr((ord(text[-1]) + step) % 0x10000) if text else "\0"


for _kind, _convert in NUMBER_FROM_TEXT.items():
    STRING.add(f"to{_kind}() -> {_kind}", "The number that the text spells.", _convert)
    STRING.add(f"is{_kind}() -> Boolean", f"Whether `to{_kind}()` would work.", partial(_parses, _kind))

add = STRING.add
add("isNumber() -> Boolean", "Whether the text spells a number.", partial(_parses, "BigDecimal"))
add(
    "toBoolean() -> Boolean",
    "True for 'true', 'y' or '1'.",
    lambda text: text.strip(BLANKS).lower() in ("true", "y", "1"),
)
add("toCharacter() -> String", "The first character.", lambda text: cast(text, "Character"))
add("plus(other) -> String", "The text with a value after it: the `+` operator.", _plus)
add("concat(other: String) -> String", "The text with another after it.", _plus)
add("leftShift(other) -> String", "The text with a value after it: the `<<` operator.", _plus)
add("repeat(times: Integer) -> String", "The text, repeated.", _repeat)
add("toUpperCase(locale?: Locale) -> String", "In upper case.", lambda text, _=None: text.upper())
add("toLowerCase(locale?: Locale) -> String", "In lower case.", lambda text, _=None: text.lower())
add(
    "capitalize() -> String", "With its first letter in upper case.", lambda text: text[:1].upper() + text[1:]
)
add(
    "uncapitalize() -> String",
    "With its first letter in lower case.",
    lambda text: text[:1].lower() + text[1:],
)
add("isLowerCase() -> Boolean", "Whether it has no upper-case letter.", lambda text: text == text.lower())
add("isUpperCase() -> Boolean", "Whether it has no lower-case letter.", lambda text: text == text.upper())
add("isEmpty() -> Boolean", "Whether it has no characters.", lambda text: not text)
add(
    "isBlank|isAllWhitespace() -> Boolean",
    "Whether it has only white space.",
    lambda text: not text.strip(SPACES),
)
add("trim() -> String", "Without white space at either end.", lambda text: text.strip(BLANKS))
add(
    "strip(characters?: String) -> String",
    "Without white space, or these, at either end.",
    lambda text, characters=SPACES: text.strip(characters),
)
add(
    "stripStart(characters?: String) -> String",
    "Without white space, or these, at the start.",
    lambda text, characters=SPACES: text.lstrip(characters),
)
add(
    "stripEnd(characters?: String) -> String",
    "Without white space, or these, at the end.",
    lambda text, characters=SPACES: text.rstrip(characters),
)
add("stripLeading() -> String", "Without white space at the start.", lambda text: text.lstrip(SPACES))
add("stripTrailing() -> String", "Without white space at the end.", lambda text: text.rstrip(SPACES))
add("leftTrim() -> String", "Without white space at the start.", str.lstrip)
add("rightTrim() -> String", "Without white space at the end.", str.rstrip)
add("contains(part: String) -> Boolean", "Whether the part occurs in it.", str.__contains__)
add("startsWith(prefix: String, offset?: Integer) -> Boolean", "Whether it starts with this.", str.startswith)
add("endsWith(suffix: String) -> Boolean", "Whether it ends with this.", str.endswith)
add(
    "startsWithAny(prefixes...: String) -> Boolean",
    "Whether it starts with one.",
    lambda s, *p: s.startswith(p),
)
add("endsWithAny(suffixes...: String) -> Boolean", "Whether it ends with one.", lambda s, *p: s.endswith(p))
for _name, _test in (
    ("contains", str.__contains__),
    ("startsWith", str.startswith),
    ("endsWith", str.endswith),
):
    add(
        f"{_name}IgnoreCase(part: String) -> Boolean",
        f"As `{_name}`, in any case.",
        partial(lambda test, text, part: bool(text and part) and test(text.lower(), part.lower()), _test),
    )
add(
    "equalsIgnoreCase(other: String|NullObject) -> Boolean",
    "Whether both are the same but for case.",
    lambda text, other: other is not None and text.lower() == other.lower(),
)
add(
    "padLeft(width: Number, fill?: String) -> String",
    "Filled out on the left.",
    _padder(lambda missing: missing),
)
add("padRight(width: Number, fill?: String) -> String", "Filled out on the right.", _padder(lambda _: 0))
add("center(width: Number, fill?: String) -> String", "Filled out on both sides.", _padder(lambda n: n // 2))
add("reverse() -> String", "Its characters, last first.", lambda text: text[::-1])
add("toList() -> List", "Its characters.", as_list)
add(
    "toCharArray|getChars() -> List",
    "Its characters, as chars.",
    lambda text: Array(map(Char, as_list(text))),
)
add("toSet() -> Set", "Its different characters.", lambda text: cast(text, "HashSet"))
add("readLines() -> List", "Its lines.", lines_of)
add(
    "eachLine(action: Closure)",
    "Call the closure with each line.",
    lambda s, action: each_line(lines_of(s), action, 0),
)
add(
    "expand(tab?: Integer) -> String",
    "With spaces for tabs.",
    lambda s, tab=8: s.expandtabs(min(max(tab, 0), 1024)),
)
add("next() -> String", "With its last character moved on by one.", partial(_stepped, 1))
add("previous() -> String", "With its last character moved back by one.", partial(_stepped, -1))
add("formatted(values...) -> String", "This format, filled with the values.", _format)
add("md5() -> String", "Its MD5 checksum.", partial(_digest, "md5"))
add("sha256() -> String", "Its SHA-256 checksum.", partial(_digest, "sha256"))

add = STRING.statics.add
add("new(text?: String) -> String", "The same text.", str)
add("valueOf(value) -> String", "The value as text.", java_text)
add("format(format: String, values...) -> String", "Fill a format such as '%s has %.1f'.", _format)
add(
    "format(locale: Locale, format: String, values...) -> String",
    "The same.",
    lambda _, *args: _format(*args),
)
add(
    "join(separator: String, parts: Iterable) -> String",
    "Join.",
    lambda s, parts: joined(s, map(show, as_list(parts))),
)
add(
    "join(separator: String, parts...: String) -> String",
    "Join.",
    lambda separator, *parts: joined(separator, parts),
)
