"""Regular expressions as values: Java's Pattern and Matcher."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from re import Match

from teachflow.diagnostics import limits
from teachflow.values.model.objects import Builtin, Value
from teachflow.values.model.runtime_context import ambient
from teachflow.values.ops.iteration import bounded

_Find = Callable[..., Match[str] | None]
_BRIEF_S = 0.05


class Regex:
    """A compiled Java regular expression. A long match can be stopped, and has a limit."""

    def __init__(self, text: str) -> None:
        from teachflow.values.java.regex import compile_java  # `regex` takes 10 ms to import

        compiled = compile_java(text)
        self.groups = compiled.groups
        # After an empty match Python tries the same place again, where a choice or a lazy repeat may match.
        self._substitute: Callable[..., str] | None = (
            None if re.search(r"\||[*?}]\?|\\G", text) else compiled.sub
        )
        self.search, self.match, self.fullmatch = map(
            _stoppable, (compiled.search, compiled.match, compiled.fullmatch)
        )

    def replace_quickly(self, text: str, replacement: str | Callable[[Match[str]], str]) -> str | None:
        """Every match, in one call of the library. None if that takes long, or might not do as Java does."""
        seconds = _BRIEF_S + min(len(text) / 100_000, 1)  # a long text has many matches, each of them quick
        if self._substitute is None:
            return None
        try:
            # The defaults of count, pos, endpos and concurrent, since `timeout=` is much slower.
            return self._substitute(replacement, text, 0, None, None, None, seconds)
        except TimeoutError:
            return None

    def matches(self, text: str) -> Iterator[Match[str]]:
        """As `finditer`, but like Java it moves on after an empty match."""
        position = 0
        while position <= len(text) and (match := self.search(text, position)):
            yield match
            start, position = match.span()
            position += start == position


def _stoppable(find: Callable[..., Value]) -> _Find:
    def attempt(text: str, start: int = 0) -> Value:
        try:
            return find(text, start, None, False, False, _BRIEF_S)  # keywords would cost a fifth more
        except TimeoutError:
            from teachflow.support.threads import call_stoppably  # seldom needed

        try:
            slowly = partial(find, text, start, concurrent=True, timeout=limits.MATCH.value)
            return call_stoppably(slowly, ambient().checkpoint)
        except TimeoutError:
            raise limits.MATCH.exceeded() from None

    return attempt


_compiled = lru_cache(maxsize=512)(Regex)


def regex(pattern: str | Pattern) -> Regex:
    return _compiled(pattern) if isinstance(pattern, str) else pattern.regex


def match_value(match: Match[str]) -> Value:
    """What Groovy hands over for a match: its text, or a list of it and its groups."""
    return [match[0], *match.groups()] if match.re.groups else match[0]


class Pattern(Builtin):
    __slots__ = ("regex", "text")

    def __init__(self, text: str) -> None:
        self.text = text
        self.regex = _compiled(text)

    def __str__(self) -> str:
        return self.text


class Matcher(Builtin):
    """What `=~` makes. It remembers its last match, which `group` reads."""

    __slots__ = ("_all", "match", "pattern", "position", "text")

    def __init__(self, pattern: Pattern, text: str) -> None:
        self.pattern = pattern
        self.text = text
        self.position = 0
        self._all: list[Match[str]] | None = None
        self.match: Match[str] | None = None

    def all_matches(self) -> list[Match[str]]:
        """Found once, since a loop may ask for each by its index."""
        if self._all is None:
            self._all = bounded(self.pattern.regex.matches(self.text))
        return self._all

    def settle(self, match: Match[str] | None) -> bool:
        self.match = match
        if match:
            self.position = match.end() + (not match[0])
        return match is not None

    def find(self, start: int | None = None) -> bool:
        start = self.position if start is None else start
        return self.settle(self.pattern.regex.search(self.text, start) if start <= len(self.text) else None)

    def __bool__(self) -> bool:
        return self.settle(self.pattern.regex.search(self.text))

    def __iter__(self) -> Iterator[Value]:
        for match in self.pattern.regex.matches(self.text):
            self.settle(match)
            yield match_value(match)

    def __str__(self) -> str:
        last = self.match[0] if self.match else ""
        return f"java.util.regex.Matcher[pattern={self.pattern} region=0,{len(self.text)} lastmatch={last}]"
