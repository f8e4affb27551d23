"""The functions that nf-test gives every block."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from functools import partial

from teachflow.diagnostics import ScriptError, Span
from teachflow.interop.nftest.blocks import with_block
from teachflow.interop.nftest.paths import TestedPath
from teachflow.interpreter.scope import Function
from teachflow.values import (
    Closure,
    FilePath,
    HostObject,
    Value,
    as_list,
    call_method,
    construct,
    get_property,
    inspect,
    is_collection,
    member_names,
    show,
    to_key,
)
from teachflow.values.model.error_details import FailedAssertion


def _with(block: Closure, subject: Value = None, *_: Value) -> None:
    """Inside the block, the subject's methods and properties need no receiver."""

    def method(name: str, args: Sequence[Value], _span: Span) -> Value:
        return call_method(subject, name, args)

    members = set(member_names(subject)) - {"with", "println", "print"}
    words = members & set(re.findall(r"\w+(?![\w(])", block.span.text if block.span else ""))
    names = (
        {word: get_property(subject, word) for word in words}
        if isinstance(subject, dict | HostObject)
        else {}
    )
    block.within(names, {name: partial(method, name) for name in members - set(names)})()


def _assert_all(blocks: Sequence[Value], span: Span) -> None:
    failures = []
    for block in blocks:
        try:
            call_method(block, "call", [])
        except ScriptError as error:
            if error.diagnostic.code == "unsupported":
                raise
            failures.append(described(error))
    if failures:
        summary = f"{len(failures)} of {len(blocks)} assertions failed"
        raise ScriptError("assertions", "\n\n".join([*failures, summary]), span)


def _in_any_order(args: Sequence[Value], span: Span) -> None:
    if len(args) != 2 or not all(map(is_collection, args)):
        raise ScriptError("bad-arguments", "`assertContainsInAnyOrder` takes two lists", span)
    actual, expected = args
    if Counter(map(to_key, as_list(actual))) != Counter(map(to_key, as_list(expected))):
        raise ScriptError(
            "assertion", f"Expected {inspect(expected)} in any order, but got {inspect(actual)}", span
        )


def described(error: ScriptError) -> str:
    """A failure in a test file, without the advice to read Nextflow's log."""
    if error.diagnostic.code == "assertions":
        return error.diagnostic.message
    return "\n\n".join(
        (
            each._replace(message=each.details.headline)
            if isinstance(each.details, FailedAssertion)
            else each
        ).render()
        for each in error.diagnostics
    )


HELPERS: dict[str, Function] = {
    "path": lambda args, _span: TestedPath(FilePath(show(args[0]) if args else "")),
    "file": lambda args, _span: construct("File", [show(arg) for arg in args]),
    "with": with_block(_with),
    "assertAll": _assert_all,
    "assertContainsInAnyOrder": _in_any_order,
}
