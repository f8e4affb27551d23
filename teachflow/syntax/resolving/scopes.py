"""What is in scope at each point of a script, and what has been found wrong so far."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from types import MappingProxyType

from teachflow.diagnostics import CompileError, Details, Diagnostic, Span, did_you_mean
from teachflow.support.named_tuples import NamedTuple
from teachflow.syntax.resolving.vocabulary import NOTHING, Vocabulary

_MAX_ERRORS = 100
_MAX_HINTS = 20  # each one searches every name in scope


class Known(NamedTuple):
    """Names from outside the script, besides Nextflow's own: a notebook's, and included ones."""

    variables: Collection[str] = ()  # a workflow's, so only the entry workflow and statements see them
    functions: Collection[str] = ()
    processes: Collection[str] = ()
    workflows: Collection[str] = ()
    types: Collection[str] = ()
    classes: Collection[str] = ()  # the full names of the Java classes that teachflow provides
    operators: Collection[str] = ()
    directives: Collection[str] = ()
    inputs: Mapping[str, int] = MappingProxyType({})  # how many inputs each process and workflow has


class Variable:
    __slots__ = ("in_closure", "kind", "name", "span", "used")

    def __init__(self, name: str, span: Span, kind: str, in_closure: bool) -> None:
        self.name = name
        self.span = span
        self.kind = kind  # variable, parameter or implicit
        self.in_closure = in_closure
        self.used = False


class Scope(NamedTuple):
    variables: dict[str, Variable]
    vocabulary: Vocabulary


class Scopes:
    def __init__(self, builtins: Vocabulary) -> None:
        self.scopes = [Scope({}, builtins)]
        self.closures = 0  # how many enclose the current point
        self.declared: list[Variable] = []
        self.errors: list[Diagnostic] = []
        self.warnings: list[Diagnostic] = []

    @contextmanager
    def scope(self, vocabulary: Vocabulary = NOTHING) -> Iterator[Scope]:
        self.scopes.append(Scope({}, vocabulary))
        yield self.scopes[-1]
        self.scopes.pop()

    def local(self, name: str) -> Variable | None:
        for scope in reversed(self.scopes):
            if name in scope.variables:
                return scope.variables[name]
        return None

    def declare(self, name: str, span: Span, kind: str = "variable", scope: Scope | None = None) -> Variable:
        """Nextflow allows no shadowing, not even by a closure's parameter."""
        if kind != "implicit" and (other := self.local(name)):
            self.already_declared(name, span, other.span)
        variable = Variable(name, span, kind, in_closure=self.closures > 0 and scope is None)
        (scope or self.scopes[-1]).variables[name] = variable
        self.declared.append(variable)
        return variable

    def already_declared(
        self, name: str, span: Span, first: Span, what: str = "", verb: str = "declared"
    ) -> None:
        hint = f"First {verb} at {first}." if len(self.errors) < _MAX_HINTS else None
        self.error(f"already-{verb}", f"{what} `{name}` is already {verb}".lstrip(), span, hint, name=name)

    def is_constant(self, name: str) -> bool:
        return any(name in scope.vocabulary.constants for scope in self.scopes)

    def suggest(self, name: str, *candidates: Iterable[str]) -> str | None:
        if len(self.errors) >= _MAX_HINTS:
            return None
        return did_you_mean(name, sorted(each for group in candidates for each in group))

    def error(
        self,
        code: str,
        message: str,
        span: Span,
        hint: str | None = None,
        *,
        name: str = "",
        details: Details | None = None,
    ) -> None:
        self.errors.append(Diagnostic(code, message, span, hint, name, details))

    def warn(
        self, code: str, message: str, span: Span, *, name: str = "", details: Details | None = None
    ) -> None:
        self.warnings.append(Diagnostic(code, message, span, None, name, details))

    def finish(self, error_type: type[CompileError] = CompileError) -> tuple[Diagnostic, ...]:
        if self.errors:
            raise error_type(_in_reading_order(self.errors)[:_MAX_ERRORS])
        for variable in self.declared:
            if variable.used or variable.name.startswith("_"):
                continue
            if variable.kind == "parameter":
                message = "Parameter was not used -- prefix with `_` to suppress warning"
                self.warn("unused-parameter", message, variable.span, name=variable.name)
            elif variable.kind == "variable":
                self.warn(
                    "unused-variable", "Variable was declared but not used", variable.span, name=variable.name
                )
        return _in_reading_order(self.warnings)


def _in_reading_order(found: Iterable[Diagnostic]) -> tuple[Diagnostic, ...]:
    return tuple(
        sorted(found, key=lambda each: (each.span.source.name, each.span.start) if each.span else ("", 0))
    )
