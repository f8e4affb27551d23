"""Says in plain words what a schema finds wrong, and where: in which param, or in which row and column."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from teachflow.plugins.nf_schema.sheet_reading import Sheet
from teachflow.support.named_tuples import NamedTuple
from teachflow.support.wording import listed, nearest, one_line
from teachflow.values import Value, show

if TYPE_CHECKING:
    from jsonschema import ValidationError

_MOST_LINES = 50
_REASONS = {
    "const": "it must be {}",
    "enum": "it must be one of {}",
    "exclusiveMaximum": "it must be less than {}",
    "exclusiveMinimum": "it must be more than {}",
    "maximum": "it must be at most {}",
    "minimum": "it must be at least {}",
    "maxItems": "it may have at most {} entries",
    "minItems": "it needs at least {} entries",
    "maxLength": "it may have at most {} characters",
    "minLength": "it needs at least {} characters",
}
_TYPES = {bool: "boolean", int: "integer", float: "number", str: "string", list: "array", dict: "object"}


class Problem(NamedTuple):
    path: tuple[str | int, ...]
    value: str | None  # None if it is missing, or is a whole entry
    reason: str
    is_missing: bool = False

    def said_of(self, subject: str, longest: int) -> str:
        value = self.value and one_line(self.value, longest if longest > 0 else len(self.value))
        return f"{subject}{'' if value is None else f' ({value})'}: {self.reason}"


def problem_of(error: ValidationError) -> Problem:
    path, is_missing = tuple(error.absolute_path), error.validator == "required"
    schema: Value = error.schema
    if is_missing:
        schema = schema.get("properties", {}).get(path[-1])
    advice = schema.get("errorMessage") if isinstance(schema, dict) and error.validator != "schema" else None
    value = (
        None if error.instance is None or isinstance(error.instance, (list, dict)) else show(error.instance)
    )
    return Problem(path, value, _reason(error) + (f" ({advice})" if advice else ""), is_missing)


def _reason(error: ValidationError) -> str:
    keyword, wanted = str(error.validator), error.validator_value
    if keyword == "type":
        found = next((name for kind, name in _TYPES.items() if isinstance(error.instance, kind)), "null")
        return f"its type is {found}, not {' or '.join(wanted) if isinstance(wanted, list) else wanted}"
    if keyword in _REASONS:
        return _REASONS[keyword].format(
            ", ".join(map(show, wanted)) if isinstance(wanted, list) else show(wanted)
        )
    if error.context:  # the choices of `anyOf` or `oneOf`
        parts = (
            "".join(f"`{name}`: " for name in each.relative_path) + _reason(each) for each in error.context
        )
        return f"it fits none of the choices: {'; '.join(dict.fromkeys(parts))}"
    return error.message


def sheet_lines(problems: Sequence[Problem], sheet: Sheet, longest: int) -> list[str]:
    """A column that the header lacks is reported once, and not for each row."""
    lines: dict[str, None] = {}
    for problem in problems:
        entry, *fields = problem.path or ("",)
        if not isinstance(entry, int):
            subject = f"Field `{'.'.join(map(str, problem.path))}`" if problem.path else "The whole file"
            line = problem.said_of(subject, longest)
        elif problem.is_missing and sheet.header and fields[0] not in sheet.header:
            line = _no_column(str(fields[0]), sheet.header)
        else:
            field = f", {'column' if sheet.header else 'field'} `{'.'.join(map(str, fields))}`" * bool(fields)
            line = problem.said_of(sheet.place(entry) + field, longest)
        lines[f"-> {line}"] = None
    more = len(lines) - _MOST_LINES
    return [*list(lines)[:_MOST_LINES], *[f"... and {more:,} more"] * (more > 0)]


def _no_column(name: str, header: Sequence[str]) -> str:
    if len(header) == 1 and any(separator in header[0] for separator in ",;\t|"):
        return (
            f"Line 1 is read as one column, `{one_line(header[0])}`."
            " A .csv file must be separated by commas, and a .tsv file by tabs"
        )
    close = nearest(name, header)
    found = f"Rename `{one_line(close)}`" if close else f"It has {listed(f'`{one_line(n)}`' for n in header)}"
    return f"Line 1 has no column `{name}`, which is required. {found}"
