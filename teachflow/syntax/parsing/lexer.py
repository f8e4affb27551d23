"""Text to tokens. The lexer never raises: what it cannot read becomes an `error` token."""

import re
from functools import cache

from teachflow.diagnostics import Source
from teachflow.support.named_tuples import NamedTuple
from teachflow.syntax.parsing.literals import ESCAPE


class Token(NamedTuple):
    """`kind` is the text itself for an operator, a bracket or a reserved word. Otherwise it is one of:

    name, primitive, number, string, newline, comment, error, end; or, for a string that interpolates,
    open-quote, text, dropped, `$` (names and dots follow), `${` (tokens and `}` follow), close-quote.
    """

    kind: str
    text: str
    start: int
    end: int


_RESERVED = (
    "as assert catch def else enum false if import in include instanceof new null return throw true try"
)
_PRIMITIVES = "boolean byte char double float int long short"
_SOFT_KEYWORDS = (
    "nextflow params from record process exec input output script shell stage stub topic tuple when "
    "workflow emit main onComplete onError publish take"
)
_WORD_KINDS = {word: word for word in _RESERVED.split()} | dict.fromkeys(_PRIMITIVES.split(), "primitive")
_SCRIPT_ONLY = frozenset({"enum", "import", "include"})
_BEFORE_SLASHY = frozenset(_SOFT_KEYWORDS.split())
VALUE_ENDS = frozenset({"name", "number", "string", "close-quote", ")", "]", "}", "null", "true", "false"})

_DIGITS = r"[0-9](?:_*+[0-9])*+"
_HEX = r"[0-9a-fA-F](?:_*+[0-9a-fA-F])*+"
_EXPONENT = rf"[eE][-+]?{_DIGITS}"
# `>` is always alone, since `>>` may close two type arguments. The parser joins the shifts.
_CODE = re.compile(
    r"(?:[ \t]|\\\r?\n)*+(?:"
    r"(?P<name>(?:[^\W\d]|\$)[\w$\u0300-\u036f]*)"
    r"|(?P<newline>\r\n?|\n)"
    r"|(?P<comment>//[^\r\n]*)"
    r"|(?P<number>\.?[0-9])"
    r"|(?P<symbol>\.\.<?|[*?]\.|\?:|==?~|<=>|->|!instanceof(?=\s)|!in(?=[\s\[({])"
    r"|(?:\*\*|<<|>>>?|[-+*&|^%?=!<>])=|\*\*|<<|&&|\|\||[-+*&|^%?=!<>~:;,.()\[\]{}])"
    r"|(?P<other>(?s:.))|(?P<end>))"
)
_PLAIN_INTEGER = r"[0-9]++(?!\w|\.[0-9])"  # spares most scripts the time to compile the next
_NUMBER = (
    rf"(?:0[xX](?:{_HEX}(?:\.(?:{_HEX})?)?|\.{_HEX})[pP][-+]?{_DIGITS}[fFdDgG]?"
    rf"|(?:0[xX]{_HEX}|0[bB][01](?:_*+[01])*+)[lLiIgG]?"
    rf"|(?:(?:{_DIGITS})?\.{_DIGITS}(?:{_EXPONENT})?|{_DIGITS}{_EXPONENT})[fFdDgG]?"
    rf"|{_DIGITS}[lLiIgGfFdD]?)_*"
)
_SLASHY = r"/(?:\\/|\$(?![^\W\d]|\{)|[^/$\0])+/"
_STRING_PATH = r"[^\W\d][\w\u0300-\u036f]*+(?:\.[^\W\d][\w\u0300-\u036f]*+)*+"
_SHEBANG = r"#![^\r\n]*(?:\r?\n#![^\r\n]*)*"
# What may stand between each kind of quotes. In triple quotes, up to two more may precede the closing three.
_CONTENT = {
    "'": rf"(?:[^'\\\r\n]++|{ESCAPE})*+",
    '"': rf'(?:[^"\\\r\n$]++|{ESCAPE})*+',
    "'''": rf"(?:[^'\\]++|'(?!'')|'(?='''(?!''))|{ESCAPE})*+",
    '"""': rf'(?:[^"\\$]++|"(?!"")|"(?="""(?!""))|{ESCAPE})*+',
}
_BROKEN = {"'": r"(?s:[^'\\\r\n]|\\\r?.)*+'?", "'''": r"(?s:\\.|(?!''').)*+(?:''')?"}
# Nextflow 26.04 has no rule for these in a double-quoted string, and skips past the character that fails.
_DROPPED = r"(?s:\\u[0-9a-fA-F]{0,3}.?|[$\\].?|.)"
_compiled = cache(re.compile)
_new = tuple.__new__  # twice as fast as calling a NamedTuple


def tokens(source: Source) -> list[Token]:
    """Every token of any text, comments included, up to a final `end`."""
    return Lexer(source).run()


def end_of(pattern: str, text: str, start: int) -> int:
    """Where a match at `start` ends, or `start` with none. A pattern is compiled on first use."""
    match = _compiled(pattern).match(text, start)
    return match.end() if match else start


class Lexer:
    def __init__(self, source: Source, *, config: bool = False) -> None:
        self.text = text = source.text
        # A cell starts with blank lines where its magic was, and a pasted script's `#!` line follows them.
        self.first_line = 0 if source.path else len(text) - len(text.lstrip())
        self.config = config
        self.position = 0
        self.found: list[Token] = []
        self.braces: list[str] = []  # for each open brace, the quotes of the string it interrupts, or ''

    def run(self) -> list[Token]:
        while self.step():
            pass
        return self.finish()

    def finish(self) -> list[Token]:
        self.emit("end", self.position)
        return self.found

    def emit(self, kind: str, end: int) -> None:
        self.found.append(_new(Token, (kind, self.text[self.position : end], self.position, end)))
        self.position = end

    def step(self) -> bool:
        """Read one piece of code. False at the end of the text."""
        match = _CODE.match(self.text, self.position)
        assert match and match.lastgroup
        kind = match.lastgroup
        text, (start, end) = match[kind], match.span(kind)
        if kind == "name" and not (self.config and text in _SCRIPT_ONLY):
            kind = _WORD_KINDS.get(text, kind)
        elif kind == "symbol" and text not in "{}":
            kind = text
        elif kind != "newline":
            self.position = start
            return self._less_common(kind, text, end)
        self.found.append(_new(Token, (kind, text, start, end)))
        self.position = end
        return True

    def _less_common(self, kind: str, text: str, end: int) -> bool:
        if kind == "symbol":
            self._symbol(text)
        elif kind == "number":
            end = end_of(_PLAIN_INTEGER, self.text, self.position)
            self.emit(kind, end if end > self.position else end_of(_NUMBER, self.text, self.position))
        elif kind == "other":
            self._other(text)
        elif kind != "end":
            self.emit(kind, end)
        return kind != "end"

    def _symbol(self, text: str) -> None:
        self.emit(text, self.position + len(text))
        if text == "{":
            self.braces.append("")
        elif text == "}" and self.braces and (quotes := self.braces.pop()):
            self._string_parts(quotes)

    def _other(self, character: str) -> None:
        if character in "'\"":
            self._string(character * 3 if self.text.startswith(character * 3, self.position) else character)
        elif character == "/":
            self._slash()
        elif self.position == self.first_line and self.text.startswith("#!", self.position):
            self.emit("comment", end_of(_SHEBANG, self.text, self.position))
        elif character == "#":
            self.emit("error", end_of(r"[^\r\n]*", self.text, self.position))
        else:
            self.emit("error", self.position + 1)

    def _slash(self) -> None:
        text, start = self.text, self.position
        if text.startswith("/*", start):
            close = text.find("*/", start + 2)
            self.emit(*(("error", len(text)) if close < 0 else ("comment", close + 2)))
        elif self._slashy_allowed() and (end := end_of(_SLASHY, text, start)) > start:
            self.emit("string", end)
        else:
            self._symbol("/=" if text.startswith("/=", start) else "/")

    def _slashy_allowed(self) -> bool:
        if not self.found:
            return True
        last = self.found[-1]
        # To Nextflow's lexer `input` is a keyword even in `params.input / 2`, so a string may follow it.
        return last.kind not in VALUE_ENDS or (last.text in _BEFORE_SLASHY and not self.config)

    def _string(self, quotes: str) -> None:
        inside = self.position + len(quotes)
        end = end_of(_CONTENT[quotes], self.text, inside)
        if self.text.startswith(quotes, end):
            self.emit("string", end + len(quotes))
        elif quotes in _BROKEN:
            self.emit("error", end_of(_BROKEN[quotes], self.text, inside))
        else:
            self.emit("open-quote", inside)
            self._string_parts(quotes)

    def _string_parts(self, quotes: str) -> None:
        """Read on to the closing quotes, or to the next `${`."""
        text = self.text
        while (start := self.position) < len(text):
            if (end := end_of(_CONTENT[quotes], text, start)) > start:
                self.emit("text", end)
            elif text.startswith(quotes, start):
                self.emit("close-quote", start + len(quotes))
                return
            elif text.startswith("${", start):
                self.emit("${", start + 2)
                self.braces.append(quotes)
                return
            elif not (text[start] == "$" and self.short_placeholder()):
                self.emit("dropped", end_of(_DROPPED, text, start))

    def short_placeholder(self) -> bool:
        """Read `$meta.id`, if the character here is followed by a name."""
        start = self.position + 1
        path = self.text[start : end_of(_STRING_PATH, self.text, start)]
        for index, name in enumerate(path.split(".") if path else ()):
            self.emit("." if index else "$", self.position + 1)
            self.emit("name", self.position + len(name))
        return bool(path)
