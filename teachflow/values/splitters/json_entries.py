"""Splits a JSON array into its elements, or an object into its entries."""

from __future__ import annotations

from collections.abc import Iterator

from teachflow.diagnostics import ScriptError
from teachflow.values.model.errors import failure
from teachflow.values.model.numbers import narrowest
from teachflow.values.model.objects import Value
from teachflow.values.ops.named_arguments import Option
from teachflow.values.ops.printing import joined
from teachflow.values.splitters.splitter import LIMIT, SplitRequest, Splitter

_LONG_DIGITS = 18


def _entries(request: SplitRequest) -> Iterator[Value]:
    import json

    decoder = json.JSONDecoder(parse_int=_number, parse_float=_number, parse_constant=_no_constant)
    path = request.options.get("path", "")
    try:
        document, _ = decoder.raw_decode(joined("\n", request.lines()).lstrip())
        found: Value = next(_at(document, "", path), [])
    except (ValueError, RecursionError) as fault:
        raise _malformed(str(fault)) from None
    if isinstance(found, dict):
        found = [{"key": key, "value": value} for key, value in found.items()]
    if not isinstance(found, list):
        raise _malformed(f'Expected JSON to be an object or an array for json-path "{path}".')
    return request.limited(iter(found))


def _number(text: str) -> Value:
    """Nextflow leaves a number with a sign or an exponent as a string."""
    if not text.replace(".", "").isdecimal():
        return text
    whole = text.isdecimal() and len(text) <= _LONG_DIGITS + 1 and int(text) < 2**63
    return narrowest(int(text)) if whole else float(text)


def _no_constant(text: str) -> None:
    raise ValueError(f"`{text}` is not JSON")


def _at(value: Value, here: str, path: str) -> Iterator[Value]:
    if here == path:
        yield value
    elif path.startswith(here) and isinstance(value, list):
        for index, element in enumerate(value):
            yield from _at(element, f"{here}[{index}]", path)
    elif path.startswith(here) and isinstance(value, dict):
        for key, element in value.items():
            yield from _at(element, f"{here}.{key}" if here else key, path)


def _malformed(cause: str) -> ScriptError:
    return failure("bad-json", "IllegalStateException", f"Error while parsing JSON content - cause: {cause}")


JSON = Splitter(
    "splitJson",
    (Option("path", "String", "Which part of the document to split, such as `'runs[0].samples'`."), LIMIT),
    _entries,
)
