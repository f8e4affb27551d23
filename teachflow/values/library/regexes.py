"""String methods that take a regular expression, and the methods of Pattern and Matcher."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from itertools import islice

from teachflow.values.model.containers import Array, Range, from_key
from teachflow.values.model.errors import check_length, check_size, failure, illegal, out_of_bounds
from teachflow.values.model.method_tables import Table
from teachflow.values.model.objects import Closure, Value
from teachflow.values.model.patterns import Matcher, Pattern, match_value, regex
from teachflow.values.ops.iteration import as_list, bounded
from teachflow.values.ops.printing import joined, show
from teachflow.values.ops.slices import position

STRING = Table("String")
PATTERN = Table("Pattern")
MATCHER = Table("Matcher")

_SURELY_SMALL = 1_000_000
_FLAGS = {"CASE_INSENSITIVE": (2, "i"), "COMMENTS": (4, "x"), "MULTILINE": (8, "m"), "DOTALL": (32, "s")}


@STRING.method("split(regex: String, limit?: Integer) -> List")
def split(text: str, pattern: str | Pattern, limit: int = 0) -> Array:
    """Split at each match of a regular expression, dropping empty pieces at the end."""
    if isinstance(pattern, str) and (mark := _lone_character(pattern)):
        check_size(text.count(mark))
        pieces = text.split(mark, min(limit, len(text) + 1) - 1 if limit > 0 else -1)
    else:
        cuts = (match for match in regex(pattern).matches(text) if match.end())
        pieces = bounded(_between(text, islice(cuts, limit - 1 if limit > 0 else None), None))
    while text and not limit and pieces and not pieces[-1]:
        pieces.pop()
    return Array(pieces)


@lru_cache(maxsize=256)
def _lone_character(pattern: str) -> str | None:
    """The character that it stands for, if that is all."""
    plain = re.fullmatch(r"[^.$|()\[{^?*+\\]|\\\W", "\t" if pattern == r"\t" else pattern)
    return plain[0][-1] if plain else None


def _between(
    text: str, matches: Iterator[re.Match[str]], fill: Callable[[re.Match[str]], str] | None
) -> Iterator[str]:
    start = 0
    for match in matches:
        yield text[start : match.start()]
        if fill:
            yield fill(match)
        start = match.end()
    yield text[start:]


@lru_cache(maxsize=256)
def _template(replacement: str) -> list[tuple[str, str, str, str]]:
    return re.findall(r"(?s)\$([0-9]+)|\$\{(\w+)\}|\\?([^$\\]+|(?<=\\).)|(.)", replacement)


def _expand(replacement: str, match: re.Match[str]) -> str:
    if _is_plain(replacement):
        return replacement
    pieces = []
    for digits, name, plain, stray in _template(replacement):
        if stray:
            problem = "Illegal group reference" if stray == "$" else "character to be escaped is missing"
            raise illegal(problem, "In a replacement, `$1` is a group. Write `\\$` for a dollar sign.")
        if digits:
            # Java reads as many digits as still name a group.
            length = 2 if digits[1:] and int(digits[:2]) <= match.re.groups else 1
            plain = (_group(match, int(digits[:length])) or "") + digits[length:]
        pieces.append(_group(match, name) or "" if name else plain)
    return "".join(pieces)


def _group(match: re.Match[str], which: int | str) -> str | None:
    try:
        return match[which]
    except IndexError:
        raise out_of_bounds(f"No group {which}") from None


def _replace(is_once: bool, text: str, pattern: str | Pattern, replacement: str | Closure) -> str:
    compiled = regex(pattern)
    fill = (
        partial(_computed, replacement) if isinstance(replacement, Closure) else partial(_expand, replacement)
    )
    if is_once:
        match = compiled.search(text)
        result: str | None = text[: match.start()] + fill(match) + text[match.end() :] if match else text
    elif isinstance(replacement, str) and len(text) * len(replacement) < _SURELY_SMALL:
        result = compiled.replace_quickly(text, replacement if _is_plain(replacement) else fill)
    else:
        result = None
    if result is None:
        return joined("", _between(text, compiled.matches(text), fill))
    check_length(len(result))
    return result


def _is_plain(replacement: str) -> bool:
    return "$" not in replacement and "\\" not in replacement


def _computed(replacement: Closure, match: re.Match[str]) -> str:
    return show(replacement.invoke(match_value(match)))


def _found(match: re.Match[str], transform: Closure | None) -> Value:
    return match[0] if transform is None else transform(match_value(match))


@STRING.method("find(regex: Regex, transform?: Closure) -> String")
def _find(text: str, pattern: str | Pattern, transform: Closure | None = None) -> Value:
    """The first match, or null."""
    match = regex(pattern).search(text)
    result = match and _found(match, transform)
    return None if result is None else show(result)


@STRING.method("findAll(regex: Regex, transform?: Closure) -> List")
def _find_all(text: str, pattern: str | Pattern, transform: Closure | None = None) -> list[Value]:
    """Every match."""
    return bounded(_found(match, transform) for match in regex(pattern).matches(text))


@STRING.method("eachMatch(regex: Regex, action: Closure) -> String")
def _each_match(text: str, pattern: str | Pattern, action: Closure) -> str:
    """Call the closure with each match."""
    _find_all(text, pattern, action)
    return text


@STRING.method("replace(replacements: Map) -> String")
def _replace_each(text: str, replacements: dict[Value, Value]) -> str:
    """Replace each key of the map with its value, in one pass."""
    table = {show(from_key(key)): show(value) for key, value in replacements.items() if key}
    keys = re.finditer("|".join(map(re.escape, table)) or "(?!)", text)
    return joined("", _between(text, keys, lambda match: table[match[0]]))


@STRING.method("minus(part) -> String")
def _minus(text: str, part: Value) -> str:
    """Without the first occurrence of some text or pattern: the `-` operator."""
    return _replace(True, text, part, "") if isinstance(part, Pattern) else text.replace(show(part), "", 1)


add = STRING.add
add(
    "split() -> List",
    "Split at white space.",
    lambda text: Array(bounded(re.findall(r"[^ \t\n\r\f]+", text))),
)
add(
    "matches(regex: Regex) -> Boolean", "Whether all of it matches.", lambda s, p: bool(regex(p).fullmatch(s))
)
add(
    "replaceAll(regex: Regex, replacement: String|Closure) -> String",
    "Replace each match.",
    partial(_replace, False),
)
add(
    "replaceFirst(regex: Regex, replacement: String|Closure) -> String",
    "Replace one match.",
    partial(_replace, True),
)


@PATTERN.statics.method("compile(regex: String, flags?: Integer) -> Pattern")
def _compile(text: str, flags: int = 0) -> Pattern:
    """The same as `~regex`."""
    letters = "".join(letter for bit, letter in _FLAGS.values() if flags & bit)
    return Pattern(f"(?{letters}){text}" if letters else text)


for _name, (_bit, _letter) in _FLAGS.items():
    PATTERN.statics.add(f"{_name}: Integer", f"The flag `(?{_letter})`.", partial(int, _bit))
PATTERN.statics.add(
    "quote(text: String) -> String",
    "A regular expression that matches just this text.",
    lambda text: "\\Q" + text.replace("\\E", "\\E\\\\E\\Q") + "\\E",
)
PATTERN.statics.add(
    "matches(regex: String, text: String) -> Boolean",
    "The same as `==~`.",
    lambda p, s: bool(regex(p).fullmatch(s)),
)
PATTERN.add("pattern() -> String", "The regular expression.", str)
PATTERN.add("matcher(text: String) -> Matcher", "The same as `text =~ pattern`.", Matcher)
PATTERN.add(
    "split(text: String, limit?: Integer) -> List", "Split at each match.", lambda p, s, n=0: split(s, p, n)
)
MATCHER.statics.add(
    "quoteReplacement(text: String) -> String",
    "A replacement that stands for just this text.",
    lambda text: re.sub(r"[$\\]", r"\\\g<0>", text),
)


def _last(matcher: Matcher, which: int | str) -> re.Match[str]:
    if matcher.match is None:
        hint = "Test the matcher, or call `find()` or `matches()`, before reading a group."
        raise failure("no-match", "IllegalStateException", "No match found", hint)
    _group(matcher.match, which)
    return matcher.match


@MATCHER.method("getAt(index: Integer|List) -> Object")
def _get_at(matcher: Matcher, index: Value) -> Value:
    """One of the matches: its text, or a list of that and its groups."""
    if isinstance(index, (list, Range)):
        return [_get_at(matcher, each) for each in as_list(index)]
    if index == 0 and matcher and matcher.match:  # the usual case needs only the first
        return match_value(matcher.match)
    matches = matcher.all_matches()
    if not matches or (place := position(index, len(matches))) >= len(matches):
        raise out_of_bounds(
            f"index is out of range {-len(matches)}..{len(matches) - 1} (index = {show(index)})"
        )
    matcher.settle(matches[place])
    return match_value(matches[place])


@MATCHER.method("reset() -> Matcher")
def _reset(matcher: Matcher) -> Matcher:
    """Start again from the beginning."""
    matcher.position, matcher.match = 0, None
    return matcher


add = MATCHER.add
add(
    "find(start?: Integer) -> Boolean",
    "Move to the next match.",
    lambda m, at=None: m.find(at and max(at, 0)),
)
add(
    "matches() -> Boolean",
    "Whether all the text matches.",
    lambda m: m.settle(m.pattern.regex.fullmatch(m.text)),
)
add("lookingAt() -> Boolean", "Whether its start matches.", lambda m: m.settle(m.pattern.regex.match(m.text)))
add("group(which?: Integer|String) -> String", "A group of the last match.", lambda m, n=0: _last(m, n)[n])
add(
    "start(group?: Integer|String) -> Integer",
    "Where the last match starts.",
    lambda m, n=0: _last(m, n).start(n),
)
add("end(group?: Integer|String) -> Integer", "Where the last match ends.", lambda m, n=0: _last(m, n).end(n))
add("groupCount() -> Integer", "How many groups the pattern has.", lambda m: m.pattern.regex.groups)
add("hasGroup() -> Boolean", "Whether the pattern has a group.", lambda m: m.pattern.regex.groups > 0)
add("size|getCount() -> Integer", "How many matches there are.", lambda m: len(m.all_matches()))
add("pattern() -> Pattern", "Its pattern.", lambda m: m.pattern)
add(
    "replaceAll(text: String) -> String",
    "Replace each match.",
    lambda m, s: _replace(False, m.text, m.pattern, s),
)
add(
    "replaceFirst(text: String) -> String",
    "Replace one match.",
    lambda m, s: _replace(True, m.text, m.pattern, s),
)
