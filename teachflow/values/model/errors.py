"""Java's exceptions as script errors, and the size checks that come before building something huge."""

from __future__ import annotations

from teachflow.diagnostics import Details, ScriptError, limits
from teachflow.diagnostics.memory import MEMORY_WATCH
from teachflow.values.model.class_hierarchy import qualified_name
from teachflow.values.model.error_details import BadValue
from teachflow.values.model.objects import Builtin, Value

# What Python raises where Java would throw: see `translated`.
FAULTS = (OSError, RecursionError, MemoryError, ArithmeticError, UnicodeError)

ALWAYS_FITS = 64  # below this, do not pay for reading a limit
GROWTH_STEP = 64  # a collection that grows one by one is measured this seldom

WORDLESS = ("immutable", "staged-path", "changed-in-loop")  # Java's exception has no message for these

_EXCEPTIONS_BY_CODE = {
    "assertion": "AssertionError",
    "bad-arguments": "MissingMethodException",
    "unknown-method": "MissingMethodException",
    "unknown-property": "MissingPropertyException",
}


class Throwable(Builtin):
    """What `e` is in a `catch`, and what `new Exception('...')` makes."""

    __slots__ = ("cause", "error", "message", "name")

    def __init__(
        self, name: str, message: str | None = None, cause: Value = None, error: ScriptError | None = None
    ) -> None:
        self.name = name
        self.message = message
        self.cause = cause
        self.error = error

    @property
    def type_name(self) -> str:
        return self.name

    def __str__(self) -> str:
        name = qualified_name(self.name)
        return name if self.message is None else f"{name}: {self.message}"


class ScriptExit(BaseException):
    """The script called `exit`. Not an Exception, so that no `catch` can stop it."""

    def __init__(self, status: int, message: str | None = None) -> None:
        super().__init__(status, message)
        self.status = status
        self.message = message


def failure(
    code: str,
    exception: str,
    message: str,
    hint: str | None = None,
    *,
    name: str = "",
    details: Details | None = None,
) -> ScriptError:
    """An error that a script can catch as the Java class `exception`."""
    return ScriptError(code, message, None, hint, name=name, details=details, exception=exception)


def wordless(code: str, exception: str, message: str, hint: str) -> ScriptError:
    """One of WORDLESS, which Nextflow reports by its class alone."""
    return failure(code, exception, message, hint).reported_as(f"Unexpected error [{exception}]")


def illegal(message: str, hint: str | None = None) -> ScriptError:
    return failure("illegal-argument", "IllegalArgumentException", message, hint)


def out_of_bounds(message: str, exception: str = "IndexOutOfBoundsException") -> ScriptError:
    return failure("out-of-bounds", exception, message)


def null_receiver(action: str, name: str) -> ScriptError:
    return failure("null-receiver", "NullPointerException", f"Cannot {action} on null object", name=name)


def no_such_file(path: object) -> ScriptError:
    return failure(
        "no-such-file", "NoSuchFileException", f"No such file or directory: {path}", name=str(path)
    )


def translated(fault: BaseException) -> ScriptError:
    """The script's view of one of the FAULTS."""
    if isinstance(fault, FileNotFoundError):
        return no_such_file(fault.filename)
    if isinstance(fault, OSError):
        exception = "FileAlreadyExistsException" if isinstance(fault, FileExistsError) else "IOException"
        place = fault.filename2 or fault.filename
        reason = fault.strerror or str(fault)
        error = failure("io", exception, f"{place}: {reason}" if place else reason)
        exists = isinstance(fault, FileExistsError)
        return error.reported_as(f"File or directory already exists: {place}") if exists else error
    if isinstance(fault, RecursionError):
        error = failure("too-deep", "StackOverflowError", "A value contains itself, or is nested too deeply")
        return error.reported_as("Unexpected error [StackOverflowError]")
    if isinstance(fault, MemoryError):
        return failure("out-of-memory", "OutOfMemoryError", "There is not enough memory for this value")
    if isinstance(fault, UnicodeError):
        return illegal("The text holds a character that cannot be encoded")
    reason = "Division by zero" if isinstance(fault, ZeroDivisionError) else "The number is out of range"
    return failure("arithmetic", "ArithmeticException", reason)


def exception_value(error: ScriptError) -> Throwable:
    problem = error.diagnostic
    if problem.code == "thrown":
        known: Throwable = problem.details_as(BadValue).value
        return known
    name = problem.exception or _EXCEPTIONS_BY_CODE.get(problem.code, "RuntimeException")
    return Throwable(name, problem.message, error=error)


def thrown(value: Value) -> ScriptError:
    """The error that `throw value` raises."""
    if not isinstance(value, Throwable):
        hint = "Use `error('...')`, or `throw new Exception('...')`."
        return failure("bad-cast", "GroovyCastException", "Only an exception can be thrown", hint)
    return value.error or failure("thrown", value.name, value.message or str(value), details=BadValue(value))


def check_size(elements: int) -> None:
    if elements > ALWAYS_FITS:
        limits.COLLECTION.check(elements)
        MEMORY_WATCH.check()


def check_length(characters: int) -> None:
    if characters > ALWAYS_FITS:
        limits.STRING.check(characters)
        MEMORY_WATCH.check()
