"""Making exceptions, and reading one that was caught."""

from __future__ import annotations

from teachflow.values.model.classes import ClassValue
from teachflow.values.model.errors import Throwable
from teachflow.values.model.method_tables import Table
from teachflow.values.model.objects import Value

THROWABLE = Table("Throwable")
EXCEPTION_CLASSES = Table("static Throwable")

THROWABLE.add("getMessage|getLocalizedMessage() -> String", "What went wrong.", lambda error: error.message)
THROWABLE.add("getCause() -> Throwable", "The exception behind this one, or null.", lambda error: error.cause)


@EXCEPTION_CLASSES.method("new(message?: String|NullObject, cause?: Throwable) -> Throwable")
def _new_exception(java: ClassValue, message: str | None = None, cause: Value = None) -> Throwable:
    """An exception to throw."""
    return Throwable(java.name, message, cause)
