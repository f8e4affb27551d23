"""Making exceptions, and reading one that was caught."""

from __future__ import annotations

from teachflow.values.classes import ClassValue
from teachflow.values.errors import Throwable
from teachflow.values.objects import Value
from teachflow.values.tables import Table

THROWABLE = Table("Throwable")
EXCEPTION_CLASSES = Table("static Throwable")

THROWABLE.add("getMessage|getLocalizedMessage() -> String", "What went wrong.", lambda error: error.message)
THROWABLE.add("getCause() -> Throwable", "The exception behind this one, or null.", lambda error: error.cause)


@EXCEPTION_CLASSES.method("new(message?: String|NullObject, cause?: Throwable) -> Throwable")
def _new_exception(java: ClassValue, message: str | None = None, cause: Value = None) -> Throwable:
    """An exception to throw."""
    return Throwable(java.name, message, cause)
