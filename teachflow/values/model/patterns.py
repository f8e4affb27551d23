"""Regular expressions as values: Java's Pattern and Matcher."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache

from teachflow.values.model.objects import Builtin, Value


@lru_cache(maxsize=512)
def _compiled(text: str) -> re.Pattern[str]:
    from teachflow.values.java.regex import compile_java

    return compile_java(text)


def regex(pattern: str | Pattern) -> re.Pattern[str]:
    """Python's form of a Java regular expression."""
    return _compiled(pattern) if isinstance(pattern, str) else pattern.regex


def match_value(match: re.Match[str]) -> Value:
    """What Groovy hands over for a match: its text, or a list of it and its groups."""
    return [match[0], *match.groups()] if match.re.groups else match[0]


def find_matches(pattern: re.Pattern[str], text: str) -> Iterator[re.Match[str]]:
    """As `finditer`, but like Java it moves on after an empty match."""
    position = 0
    while position <= len(text) and (match := pattern.search(text, position)):
        yield match
        position = match.end() + (not match[0])


class Pattern(Builtin):
    __slots__ = ("regex", "text")
    kind = "Pattern"

    def __init__(self, text: str) -> None:
        self.text = text
        self.regex = _compiled(text)

    def __str__(self) -> str:
        return self.text


class Matcher(Builtin):
    """What `=~` makes. It remembers its last match, which `group` reads."""

    __slots__ = ("match", "pattern", "position", "text")
    kind = "Matcher"

    def __init__(self, pattern: Pattern, text: str) -> None:
        self.pattern = pattern
        self.text = text
        self.position = 0
        self.match: re.Match[str] | None = None

    def settle(self, match: re.Match[str] | None) -> bool:
        self.match = match
        if match:
            self.position = match.end() + (not match[0])
        return match is not None

    def find(self, start: int | None = None) -> bool:
        start = self.position if start is None else start
        return self.settle(self.pattern.regex.search(self.text, start) if start <= len(self.text) else None)

    def __bool__(self) -> bool:
        return self.find(0)

    def __iter__(self) -> Iterator[Value]:
        for match in find_matches(self.pattern.regex, self.text):
            self.settle(match)
            yield match_value(match)

    def __str__(self) -> str:
        last = self.match[0] if self.match else ""
        return f"java.util.regex.Matcher[pattern={self.pattern} region=0,{len(self.text)} lastmatch={last}]"
