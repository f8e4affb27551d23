"""The first line that Nextflow prints for an error, which depends on where the error is caught.

A learner can search the web for these lines. teachflow's own, plainer message follows below them.
"""

from __future__ import annotations

from collections.abc import Sequence

from teachflow.diagnostics import Diagnostic, ScriptError
from teachflow.values.model.class_hierarchy import qualified_name
from teachflow.values.model.classes import ClassValue
from teachflow.values.model.error_details import ArgumentMismatch, FailedMember
from teachflow.values.model.errors import WORDLESS
from teachflow.values.model.kinds import java_name
from teachflow.values.model.objects import Value
from teachflow.values.ops.printing import show

_SHOWN = 60  # characters of each argument
_MISSING_METHOD = ("unknown-method", "bad-arguments", "unknown-operator", "unknown-function")


def brief(value: Value) -> str:
    text = show(value)
    return text if len(text) <= _SHOWN else f"{text[:_SHOWN]}..."


def missing_process(name: str, args: Sequence[Value]) -> str:
    return f"Missing process or function {name}({'[' + ', '.join(map(brief, args)) + ']' if args else ''})"


def no_signature(receiver: Value, name: str, args: Sequence[Value]) -> str:
    """`receiver` is None for a function."""
    owner = receiver.qualified if isinstance(receiver, ClassValue) else java_name(receiver)
    types = ", ".join("null" if arg is None else java_name(arg).removeprefix("java.lang.") for arg in args)
    return (
        f"No signature of method: {'' if receiver is None else owner + '.'}{name}() is applicable"
        f" for argument types: ({types}) values: [{', '.join(map(brief, args))}]"
    )


def invalid_invocation(name: str, args: Sequence[Value]) -> str:
    given = ", ".join("null" if arg is None else f"{brief(arg)} ({java_name(arg)})" for arg in args)
    return f"Invalid method invocation `{name}` with arguments: {given}"


def from_method(method: str, error: ScriptError) -> ScriptError:
    """As it leaves a method. One such as `each` reaches its closure through `doCall`, not `call`."""
    found = error.diagnostic
    if isinstance(found.details, ArgumentMismatch) and not found.name:
        name = "call" if method == "call" else "doCall"
        headline = f"{invalid_invocation(name, found.details.args)} on _closure type"
        error.diagnostics[0] = found._replace(name=name, message=headline)
    return error


def no_property_of_elements(name: str, collection: str, element: str) -> str:
    """Groovy looks for a collection's unknown property in each element. The other two are Java classes."""
    return (
        f"No such variable: Exception evaluating property '{name}' for {collection},"
        f" Reason: groovy.lang.MissingPropertyException: No such property: {name} for class: {element}"
    )


def from_workflow(error: ScriptError) -> ScriptError:
    """As it leaves a workflow's body, where Nextflow takes any missing method for a missing process."""
    found = error.diagnostic
    if isinstance(found.details, ArgumentMismatch):
        name, args = found.name or "call", found.details.args
    elif isinstance(found.details, FailedMember) and found.code in _MISSING_METHOD:
        name, args = found.name, found.details.args
    else:
        return error
    return error.reported_as(missing_process(name, args), prefixed=False)


def in_task(cause: Diagnostic) -> str:
    """The line under "Caused by:"."""
    if cause.code in WORDLESS:
        return qualified_name(cause.exception)
    if isinstance(cause.details, FailedMember) and cause.code in _MISSING_METHOD:
        return no_signature(cause.details.receiver, cause.name, cause.details.args)
    if isinstance(cause.details, ArgumentMismatch):
        return no_signature(None, cause.name or "call", cause.details.args)
    return cause.headline or cause.message
