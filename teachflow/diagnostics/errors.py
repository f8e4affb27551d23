"""The errors a learner can meet. Each renders as Nextflow prints it, with no Python traceback."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self, TypeVar

from teachflow.diagnostics.events import Details
from teachflow.diagnostics.source import Span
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

    def details_as(self, kind: type[_D]) -> _D:
        """For a code that always has details of this kind. Elsewhere, test them with `isinstance`."""
        assert isinstance(self.details, kind), f"`{self.code}` has no {kind.__name__}"
        return self.details

    @property
    def suggestion(self) -> str | None:
        """The name that the hint offers in place of `name`."""
        return self.hint.name if isinstance(self.hint, _Suggestion) else None

    def render(self, label: str = "Error") -> str:
        if self.span is None:
            lines = [f"{label} {self.message}"]
        else:
            lines = [f"{label} {self.span}: {self.message}", self.span.excerpt()]
        return "\n".join([*lines, self.hint] if self.hint else lines)


class ScriptError(Exception):
    """Something went wrong while a script ran."""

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

    def alone(self) -> Self:
        """Without the frames that it came through, and all that they hold."""
        self.__traceback__ = self.__context__ = self.__cause__ = None
        return self

    def render(self, *, see_log: bool = True) -> str:
        """`see_log` is false where there is no log to send the reader to."""
        span = self.diagnostic.span
        footer = SEE_LOG if see_log else ""
        if span is not None:
            footer = (
                f" -- Check script '{span.source.name}' at line: {span.line}"
                " or see '.nextflow.log' file for more details"
            )
        return f"ERROR ~ {self._body()}" + (footer and f"\n\n{footer}")

    def _body(self) -> str:
        code, message, span, hint, *_ = self.diagnostic
        # The line of a script's own `error '...'` would only repeat the message.
        place = f"{span}\n{span.excerpt()}" if span and code != "error" else None
        return "\n\n".join(part for part in (message, place, hint) if part)


class AbortError(ScriptError):
    """The kinds of error that Nextflow prints with no `ERROR ~` prefix and no footer."""

    def render(self, *, see_log: bool = True) -> str:
        return self._body()


class Unsupported(AbortError):
    """Valid Nextflow that teachflow refuses by name. `what` completes "teachflow does not ..."."""

    def __init__(self, what: str, span: Span | None = None, hint: str | None = None) -> None:
        advice = hint or "Export the project with `%export DIR` and run it with Nextflow."
        super().__init__(
            "unsupported", f"This is valid Nextflow, but teachflow does not {what}.", span, advice
        )


class CompileError(ScriptError):
    """Everything found wrong before anything ran."""

    summary = "Script compilation failed"

    def __init__(self, diagnostics: Sequence[Diagnostic]) -> None:
        super().__init__(diagnostics[0].code, diagnostics[0].message)
        self.diagnostics = list(diagnostics)

    def render(self, *, see_log: bool = True) -> str:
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
    if not (found := nearest(name, known, 0.7)):
        return None
    hint = _Suggestion(f"Did you mean `{found}`?")
    hint.name = found
    return hint
