"""Java's regular expressions, rewritten in Python's syntax."""

from __future__ import annotations

import re
import unicodedata
from functools import cache
from itertools import groupby

from teachflow.diagnostics import ScriptError, Unsupported
from teachflow.values.model.errors import failure

_LINE_END = r"\n\r\x85\u2028\u2029"
_BEFORE_LAST_LINE_END = rf"(?:\Z|(?<!\r)(?=\n\Z)|(?=(?:\r\n|[{_LINE_END[2:]}])\Z))"
_SETS = {
    "d": r"\d",
    "s": r"\s",
    "w": r"\w",
    "h": r" \t\xa0\u1680\u180e\u2000-\u200a\u202f\u205f\u3000",
    "v": rf"\x0b\f{_LINE_END}",
}
_POSIX = {
    "Lower": "a-z",
    "Upper": "A-Z",
    "Alpha": "a-zA-Z",
    "Digit": "0-9",
    "Alnum": "a-zA-Z0-9",
    "XDigit": "0-9a-fA-F",
    "Punct": r"!-/:-@\[-`{-~",
    "Graph": "!-~",
    "Print": " -~",
    "Blank": r" \t",
    "Space": r"\s",
    "Cntrl": r"\x00-\x1f\x7f",
    "ASCII": r"\x00-\x7f",
}
_CATEGORIES = {"Alphabetic": "L", "Letter": "L", "Uppercase": "Lu", "Lowercase": "Ll", "Punctuation": "P"}
_CONTROLS = {"t": "\t", "n": "\n", "r": "\r", "f": "\f", "a": "\a", "e": "\x1b"}
_ANCHORS = {
    "b": r"\b",
    "B": r"\B",
    "A": r"\A",
    "z": r"\Z",
    "Z": _BEFORE_LAST_LINE_END,
    "R": rf"(?:\r\n|[{_SETS['v']}])",
}


def compile_java(text: str) -> re.Pattern[str]:
    quoted = re.sub(r"(?s)\\Q(.*?)(?:\\E|\Z)|\\.", lambda m: m[0] if m[1] is None else re.escape(m[1]), text)
    translator = _Translator(quoted)
    try:
        return re.compile(translator.whole(), re.ASCII)
    except re.error as error:
        if "look-behind" in error.msg:
            raise Unsupported("run a look-behind whose length varies") from None
        raise translator.mistake(error.msg.capitalize(), len(text)) from None
    except (RecursionError, OverflowError, ValueError):
        raise translator.mistake("A number or a nesting is too large", 0) from None


@cache
def _category(name: str) -> str:
    """The members of a Unicode general category, as the inside of a character class."""
    runs = groupby(range(0x10000), lambda code: unicodedata.category(chr(code)).startswith(name))
    return "".join(
        rf"\u{codes[0]:04x}-\u{codes[-1]:04x}" for codes in (list(run) for inside, run in runs if inside)
    )


class _Translator:
    def __init__(self, text: str) -> None:
        self.text = text
        self.position = 0

    def mistake(self, what: str, index: int | None = None) -> ScriptError:
        place = max(self.position - 1, 0) if index is None else index
        hint = (
            "This is a regular expression. To match one of `.*+?()[]{}|^$` itself, put a backslash before it."
        )
        return failure("bad-regex", "PatternSyntaxException", f"{what} near index {place}\n{self.text}", hint)

    def _take(self, pattern: str) -> re.Match[str] | None:
        found = re.compile(pattern, re.DOTALL).match(self.text, self.position)
        if found:
            self.position = found.end()
        return found

    def whole(self) -> str:
        result = "|".join(self._alternatives(frozenset()))
        if self._take(r"\)"):
            raise self.mistake("Unmatched closing ')'")
        return result

    def _alternatives(self, flags: frozenset[str]) -> list[str]:
        """Python takes flags only for a whole group, so case folding is wrapped round each atom."""
        choices = [""]
        repeatable = False
        while self.position < len(self.text) and self.text[self.position] != ")":
            if "x" in flags and self._take(r"\s+|#[^\n]*"):
                continue
            if change := self._take(r"\(\?([idmsuxU]*)(?:-([idmsuxU]*))?\)"):
                flags = _changed(flags, change)
            elif repeat := self._take(r"(?:[*+?]|\{[0-9]+(?:,[0-9]*)?\})[?+]?"):
                if not repeatable:
                    raise self.mistake(f"Dangling meta character '{repeat[0][0]}'", repeat.start())
                choices[-1] += repeat[0]
                repeatable = False
            elif repeatable := not self._take(r"\|"):
                choices[-1] += self._atom(flags)
            else:
                choices.append("")
        return choices

    def _atom(self, flags: frozenset[str]) -> str:
        if self._take(r"\("):
            return self._group(flags)
        if self._take(r"\{"):
            raise self.mistake("Illegal repetition")
        if self._take(r"\."):
            return "(?s:.)" if "s" in flags else f"[^{_LINE_END}]"
        if self._take(r"\^"):
            return rf"(?:(?:\A|(?<=[{_LINE_END}])(?!(?<=\r)\n))(?!\Z))" if "m" in flags else r"(?:\A)"
        if self._take(r"\$"):
            return rf"(?:\Z|(?=[{_LINE_END}])(?!(?<=\r)\n))" if "m" in flags else _BEFORE_LAST_LINE_END
        atom = self._matching_atom()
        python_flags = "i" * ("i" in flags) + "u" * ("U" in flags or {"i", "u"} <= flags)
        return f"(?{python_flags}:{atom})" if python_flags else atom

    def _matching_atom(self) -> str:
        if self._take(r"\["):
            return self._class()
        if anchor := self._take(r"\\([bBAzZR])"):
            return f"(?:{_ANCHORS[anchor[1]]})"
        if reference := self._take(r"\\(?:k<(\w+)>|([1-9]))"):
            return f"(?P={reference[1]})" if reference[1] else rf"(?:\{reference[2]})"
        if self._take(r"\\[GX]"):
            raise Unsupported(r"run `\G` or `\X` in a regular expression")
        return self._named_set() or re.escape(self._character())

    def _group(self, flags: frozenset[str]) -> str:
        opening = "("
        if named := self._take(r"\?<([a-zA-Z][a-zA-Z0-9]*)>"):
            opening = f"(?P<{named[1]}>"
        elif special := self._take(r"\?(?:[=!>]|<[=!])"):
            opening += special[0]
        elif change := self._take(r"\?([idmsuxU]*)(?:-([idmsuxU]*))?:"):
            opening, flags = "(?:", _changed(flags, change)
        elif self._take(r"\?"):
            raise self.mistake("Unknown inline modifier")
        inside = self._alternatives(flags)
        if not self._take(r"\)"):
            raise self.mistake("Unclosed group", len(self.text))
        if opening in ("(?<=", "(?<!"):  # Python wants all choices in a look-behind to be of one length
            return (
                "(?:"
                + ("|" if opening == "(?<=" else "").join(f"{opening}{choice})" for choice in inside)
                + ")"
            )
        return f"{opening}{'|'.join(inside)})"

    def _named_set(self) -> str | None:
        if short := self._take(r"\\([dswhvDSWHV])"):
            letter, members = short[1], _SETS[short[1].lower()]
        elif named := self._take(r"\\([pP])(?:\{(?:Is)?([^}]*)\}|([A-Z]))"):
            letter, name = named[1], named[2] or named[3] or "?"
            members = _POSIX.get(name) or _category(_CATEGORIES.get(name, name))
            if not members:
                raise Unsupported(rf"know the character property `\p{{{name}}}`")
        else:
            return None
        return f"[{'^' if letter.isupper() else ''}{members}]"

    def _character(self) -> str:
        if plain := self._take(r"([^\\])|\\([^a-zA-Z0-9])"):
            return plain[1] or plain[2]
        if control := self._take(r"\\([tnrfae])"):
            return _CONTROLS[control[1]]
        if code := self._take(r"\\(?:x([0-9a-fA-F]{2})|u([0-9a-fA-F]{4})|x\{([0-9a-fA-F]+)\})"):
            return chr(int(code[1] or code[2] or code[3], 16))
        if code := self._take(r"\\(?:0([0-3]?[0-7]{1,2})|c([@-_]))"):
            return chr(int(code[1], 8) if code[1] else ord(code[2]) ^ 64)
        raise self.mistake("Illegal/unsupported escape sequence", self.position + 1)

    def _class(self) -> str:
        """After its `[`. Java's classes nest and intersect, which Python spells with look-aheads."""
        negated = self._take(r"\^")
        operands = [self._union()]
        while self._take("&&"):
            operands.append(self._union())
        self.position += 1
        *conditions, last = operands
        if not conditions and last[0] == "[" and last[1] != "^":
            return f"[^{last[1:]}" if negated else last
        both = "".join(f"(?={condition})" for condition in conditions) + last
        return f"(?:(?!{both})(?s:.))" if negated else f"(?:{both})"

    def _union(self) -> str:
        members: list[str] = []
        others: list[str] = []
        while not (members or others) or not self.text.startswith(("]", "&&"), self.position):
            if self.position >= len(self.text):
                raise self.mistake("Unclosed character class")
            inner = self._class() if self._take(r"\[") else self._named_set() or f"[{self._span()}]"
            if inner[0] == "[" and inner[1] != "^":
                members.append(inner[1:-1])
            else:
                others.append(inner)
        plain = [f"[{''.join(members)}]"] if members else []
        return f"(?:{'|'.join(others + plain)})" if others else plain[0]

    def _span(self) -> str:
        low = self._character()
        if not self._take(r"-(?![\]\[]|\Z)"):
            return re.escape(low)
        if (high := self._character()) < low:
            raise self.mistake("Illegal character range")
        return f"{re.escape(low)}-{re.escape(high)}"


def _changed(flags: frozenset[str], change: re.Match[str]) -> frozenset[str]:
    return flags.union(change[1]).difference(change[2] or "")
