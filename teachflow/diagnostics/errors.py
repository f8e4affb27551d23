"""The errors a learner can meet. Each renders as Nextflow prints it, with no Python traceback."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Self, TypeVar

from teachflow.diagnostics.events import Details
from teachflow.diagnostics.source import Span
from teachflow.support.named_tuples import NamedTuple
from teachflow.support.wording import nearest

SEE_LOG = " -- Check '.nextflow.log' file for details"
_D = TypeVar("_D", bound=Details)


class Diagnostic(NamedTuple):
    """One problem. Programs read `code`, `name` and `details`. The message and the hint are for people."""

    code: str
    message: str
    span: Span | None = None
    hint: str | None = None
    name: str = ""  # what it is about, as written: a variable, method, label, input or file
    details: Details | None = None
    exception: str = ""  # the Java class that a script can catch it as
    headline: str = ""  # Nextflow's first line, where `message` says the same more plainly
    reported_line: int = 0  # the line that Nextflow names, where that is not the span's

    def details_as(self, kind: type[_D]) -> _D:
        """For a code that always has details of this kind. Elsewhere, test them with `isinstance`."""
        assert isinstance(self.details, kind), f"`{self.code}` has no {kind.__name__}"
        return self.details

    @property
    def suggestion(self) -> str | None:
        """The name that the hint offers in place of `name`."""
        return self.hint.name if isinstance(self.hint, _Suggestion) else None

    def paragraphs(self, headline: str) -> list[str]:
        """The first line, the code at fault, the plain message and the hint."""
        headline = headline or self.message
        # The line of a script's own `error '...'` would only repeat the message.
        place = f"{self.span}\n{self.span.excerpt()}" if self.span and self.code != "error" else None
        plain = None if headline.startswith(self.message) else self.message
        return [part for part in (headline, place, plain, self.hint) if part]

    def render(self, label: str = "Error") -> str:
        if self.span is None:
            lines = [f"{label} {self.message}"]
        else:
            lines = [f"{label} {self.span}: {self.message}", self.span.excerpt()]
        return "\n".join([*lines, self.hint] if self.hint else lines)


def see_script(span: Span | None, line: int = 0) -> str:
    """How Nextflow ends an error."""
    if span is None:
        return SEE_LOG
    place = f"'{span.source.name}' at line: {line or span.line}"
    return f" -- Check script {place} or see '.nextflow.log' file for more details"


class ScriptError(Exception):
    """Something went wrong while a script ran."""

    prefixed = True  # whether Nextflow starts it with `ERROR ~`

    def __init__(
        self,
        code: str,
        message: str,
        span: Span | None = None,
        hint: str | None = None,
        *,
        name: str = "",
        details: Details | None = None,
        exception: str = "",
    ) -> None:
        super().__init__(message)
        self.diagnostics = [Diagnostic(code, message, span, hint, name, details, exception)]

    @staticmethod
    def of(diagnostic: Diagnostic) -> ScriptError:
        error = ScriptError(diagnostic.code, diagnostic.message)
        error.diagnostics = [diagnostic]
        return error

    @property
    def diagnostic(self) -> Diagnostic:
        return self.diagnostics[0]

    def at(self, span: Span | None) -> Self:
        """Give the error a position, unless code nearer to the fault already has."""
        if self.diagnostic.span is None:
            self.diagnostics[0] = self.diagnostic._replace(span=span)
        return self

    def reported_as(self, headline: str, *, prefixed: bool = True) -> Self:
        """Lead with Nextflow's words, which can be searched for. The message then follows them."""
        self.diagnostics[0] = self.diagnostic._replace(headline=headline)
        self.prefixed = prefixed
        return self

    def alone(self) -> Self:
        """Drops the traceback, so that the error does not keep its frames and their values alive."""
        self.__traceback__ = self.__context__ = self.__cause__ = None
        return self

    def render(self, *, see_log: bool = True, prefix: str = "ERROR ~ ") -> str:
        """`see_log` is false where there is no log to send the reader to. The log itself has no `prefix`."""
        found = self.diagnostic
        if found.code == "error":  # a script's own `error '...'` is printed as it is
            return found.message
        footer = see_script(found.span, found.reported_line) if found.span or see_log else ""
        return f"{prefix * self.prefixed}{self._body()}" + (footer and f"\n\n{footer}")

    def _body(self) -> str:
        return "\n\n".join(self.diagnostic.paragraphs(self.diagnostic.headline))


class AbortError(ScriptError):
    """The kinds of error that Nextflow prints with no `ERROR ~` prefix and no footer."""

    def render(self, *, see_log: bool = True, prefix: str = "ERROR ~ ") -> str:
        return self._body()


class Unsupported(AbortError):
    """Valid Nextflow that teachflow refuses by name. `what` completes "teachflow does not ..."."""

    _OPENING = "This is valid Nextflow, but teachflow does not"
    _ADVICE = "Run it with Nextflow."

    def __init__(self, what: str, span: Span | None = None, hint: str | None = None) -> None:
        self.needs_nextflow = not hint
        super().__init__("unsupported", f"{self._OPENING} {what}.", span, hint or self._ADVICE)


class UnknownJavaName(Unsupported):
    """A class or member that may be real or a typing slip: teachflow has no list of all that Java has."""

    _OPENING = "teachflow does not"
    _ADVICE = "If the name is right, run it with Nextflow."


class CompileError(ScriptError):
    """Everything found wrong before anything ran."""

    summary = "Script compilation failed"

    def __init__(self, diagnostics: Sequence[Diagnostic]) -> None:
        super().__init__(diagnostics[0].code, diagnostics[0].message)
        self.diagnostics = list(diagnostics)

    def render(self, *, see_log: bool = True, prefix: str = "ERROR ~ ") -> str:
        listed = "\n\n".join(diagnostic.render() for diagnostic in self.diagnostics)
        return f"\n{listed}\n\n\nERROR ~ {self.summary}" + f"\n\n{SEE_LOG}" * see_log


class ConfigCompileError(CompileError):
    summary = "Config parsing failed"


class InternalFault(NamedTuple):
    """The details of an error that is teachflow's own."""

    fault: BaseException


class Cancelled(BaseException):
    """The run's cancel token was set. Not an Exception, so that no `catch` in a script can stop it."""


class _Suggestion(str):
    """A hint that remembers which name it offers."""

    name: str


def did_you_mean(name: str, known: Iterable[str]) -> str | None:
    return suggesting(found) if (found := nearest(name, known, 0.7)) else None


def suggesting(found: str) -> str:
    hint = _Suggestion(f"Did you mean `{found}`?")
    hint.name = found
    return hint
