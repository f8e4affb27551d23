"""Source positions, errors, notes and limits: what every other layer reports with."""

from teachflow.diagnostics.errors import (
    AbortError,
    Cancelled,
    CompileError,
    ConfigCompileError,
    Diagnostic,
    InternalFault,
    ScriptError,
    UnknownJavaName,
    Unsupported,
    did_you_mean,
)
from teachflow.diagnostics.events import Details, Event
from teachflow.diagnostics.notes import Edit, Note
from teachflow.diagnostics.source import Source, Span

__all__ = [
    "AbortError",
    "Cancelled",
    "CompileError",
    "ConfigCompileError",
    "Details",
    "Diagnostic",
    "Edit",
    "Event",
    "InternalFault",
    "Note",
    "ScriptError",
    "Source",
    "Span",
    "UnknownJavaName",
    "Unsupported",
    "did_you_mean",
]
