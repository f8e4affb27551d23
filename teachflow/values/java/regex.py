"""Java's regular expressions, rewritten in the syntax of the `regex` library."""

from __future__ import annotations

import re
import unicodedata
from contextlib import suppress

import regex

from teachflow.diagnostics import ScriptError, Unsupported
from teachflow.values.model.errors import failure

_LINE_END = r"\n\r\x85\u2028\u2029"
_BEFORE_LAST_LINE_END = rf"(?:\Z|(?<!\r)(?=\n\Z)|(?=(?:\r\n|[{_LINE_END[2:]}])\Z))"
_SETS = {
    "d": "0-9",
    "s": r" \t-\r",
    "w": "a-zA-Z0-9_",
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
    "Space": _SETS["s"],
    "Cntrl": r"\x00-\x1f\x7f",
    "ASCII": r"\x00-\x7f",
}
_JAVA_PROPERTIES = {
    "javaLowerCase": "Lowercase",
    "javaUpperCase": "Uppercase",
    "javaLetter": "L",
    "javaDigit": "Nd",
    "javaWhitespace": "White_Space",
}
_CONTROLS = {"t": "\t", "n": "\n", "r": "\r", "f": "\f", "a": "\a", "e": "\x1b"}
_ANCHORS = {
    **{letter: f"\\{letter}" for letter in "bBAGX"},
    "z": r"\Z",
    "Z": _BEFORE_LAST_LINE_END,
    "R": rf"(?:\r\n|[{_SETS['v']}])",
}


def compile_java(text: str) -> regex.Pattern[str]:
    quoted = re.sub(r"(?s)\\Q(.*?)(?:\\E|\Z)|\\.", lambda m: m[0] if m[1] is None else re.escape(m[1]), text)
    translator = _Translator(quoted)
    try:
        return regex.compile("(?V1)(?-f)" + translator.whole(), cache_pattern=False)
    except regex.error as error:
        raise translator.mistake(str(error).partition(" at position")[0].capitalize(), len(text)) from None
    except (RecursionError, OverflowError, ValueError):
        raise translator.mistake("A number or a nesting is too large", 0) from None


class _Translator:
    def __init__(self, text: str) -> None:
        self.text = text
        self.position = 0
        self._is_behind = False  # inside a look-behind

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
                if repeat[0][0] != "?" and self._is_behind and self.text[repeat.start() - 1] == ")":
                    self._refuse_behind("|" in choices[-1] or not re.match(r"\{.*[0-9]\}", repeat[0]))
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
        atom = self._matching_atom(flags)
        folds = "i" in flags and (atom.isascii() or atom[0] == "[" or flags & {"u", "U"})
        return f"(?i:{atom})" if folds else atom

    def _matching_atom(self, flags: frozenset[str]) -> str:
        if self._take(r"\["):
            return self._class(flags)
        if anchor := self._take(r"\\([bBAzZRGX])"):
            return f"(?:{_ANCHORS[anchor[1]]})"
        if reference := self._take(r"\\(?:k<(\w+)>|([1-9]))"):
            self._refuse_behind(self._is_behind)
            return f"(?P={reference[1]})" if reference[1] else rf"(?:\{reference[2]})"
        if "U" not in flags and (short := self._take(r"\\[dswDSW]")):
            return f"(?a:{short[0]})"  # twice as fast as the set that it stands for
        return self._named_set(flags) or re.escape(self._character())

    def _refuse_behind(self, is_unbounded: bool) -> None:
        if is_unbounded:
            raise self.mistake("Look-behind group does not have an obvious maximum length")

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
        was_behind, self._is_behind = self._is_behind, self._is_behind or opening in ("(?<=", "(?<!")
        inside = self._alternatives(flags)
        self._is_behind = was_behind
        if not self._take(r"\)"):
            raise self.mistake("Unclosed group", len(self.text))
        return f"{opening}{'|'.join(inside)})"

    def _named_set(self, flags: frozenset[str]) -> str | None:
        if short := self._take(r"\\([dswhvDSWHV])"):
            letter, name = short[1], short[1].lower()
            members = f"\\{name}" if "U" in flags and name in "dsw" else _SETS[name]
        elif named := self._take(r"\\([pP])(?:\{([^}]*)\}|([A-Z]))"):
            letter, name = named[1], named[2] or named[3] or "?"
            members = _POSIX[name] if name in _POSIX and "U" not in flags else self._property(name)
        else:
            return None
        return f"[{'^' if letter.isupper() else ''}{members}]"

    def _property(self, name: str) -> str:
        """Java wants `Is`, `In` or `key=` before a script or a block, and only a category stands alone."""
        if name.startswith("java") and name not in _JAVA_PROPERTIES:
            raise Unsupported(rf"know the character property `\p{{{name}}}`")
        spelt = rf"\p{{{_JAVA_PROPERTIES.get(name) or name.removeprefix('Is')}}}"
        with suppress(regex.error):
            if name in _POSIX or re.fullmatch(r"(?:Is|In|java|\w+=)[\w -]+|[A-Z][a-zC]?", name):
                return regex.compile(spelt).pattern
        raise self.mistake(f"Unknown character property name {{{name}}}")

    def _character(self) -> str:
        if plain := self._take(r"([^\\])|\\([^a-zA-Z0-9])"):
            return plain[1] or plain[2]
        if control := self._take(r"\\([tnrfae])"):
            return _CONTROLS[control[1]]
        if code := self._take(r"\\(?:x([0-9a-fA-F]{2})|u([0-9a-fA-F]{4})|x\{([0-9a-fA-F]+)\})"):
            return chr(int(code[1] or code[2] or code[3], 16))
        if code := self._take(r"\\(?:0([0-3]?[0-7]{1,2})|c([@-_]))"):
            return chr(int(code[1], 8) if code[1] else ord(code[2]) ^ 64)
        if named := self._take(r"\\N\{([^}]*)\}"):
            with suppress(KeyError):
                return unicodedata.lookup(named[1])
        raise self.mistake("Illegal/unsupported escape sequence", self.position + 1)

    def _class(self, flags: frozenset[str]) -> str:
        """After its `[`. Classes nest, and `&&` intersects them."""
        negation = "^" if self._take(r"\^") else ""
        operands = [""]
        while not (any(operands) and self._take(r"\]")):
            if self.position >= len(self.text):
                raise self.mistake("Unclosed character class")
            if self._take("&&"):
                operands.append("")
            else:
                operands[-1] += (
                    self._class(flags) if self._take(r"\[") else self._named_set(flags) or self._span()
                )
        return f"[{negation}{'&&'.join(filter(None, operands))}]"

    def _span(self) -> str:
        low = self._character()
        if not self._take(r"-(?![\]\[]|\Z)"):
            return re.escape(low)
        if (high := self._character()) < low:
            raise self.mistake("Illegal character range")
        return f"{re.escape(low)}-{re.escape(high)}"


def _changed(flags: frozenset[str], change: re.Match[str]) -> frozenset[str]:
    return flags.union(change[1]).difference(change[2] or "")
