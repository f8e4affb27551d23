"""Named arguments, such as `header: true`: their help, and Nextflow's checks of them."""

from collections.abc import Mapping, Sequence

from teachflow.diagnostics import did_you_mean
from teachflow.support.named_tuples import NamedTuple
from teachflow.values.model.class_hierarchy import CLASSES
from teachflow.values.model.containers import from_key
from teachflow.values.model.errors import failure
from teachflow.values.model.kinds import is_instance, type_name
from teachflow.values.model.objects import Value
from teachflow.values.ops.printing import show


class Option(NamedTuple):
    name: str
    type: str  # classes and quoted words, such as `Boolean | 'hash'`
    help: str


def fits(value: Value, declared: str) -> bool:
    return any(
        kind == "Any" or (value == kind[1:-1] if kind[0] == "'" else is_instance(value, kind))
        for kind in declared.split(" | ")
    )


def check_options(owner: str, given: Mapping[Value, Value], options: Sequence[Option]) -> None:
    known = {option.name: option for option in options}
    for name, value in given.items():
        if name not in known:
            shown = show(from_key(name))
            message = (
                f"Unknown argument '{shown}' for operator '{owner}' -- Possible arguments: {', '.join(known)}"
            )
            hint = did_you_mean(shown, known)
            raise failure("unknown-option", "IllegalArgumentException", message, hint, name=shown)
        if not fits(value, known[name].type):
            message, hint = _misfit(owner, known[name], value)
            raise failure("bad-option", "IllegalArgumentException", message, hint, name=name)


def _misfit(owner: str, option: Option, value: Value) -> tuple[str, str]:
    kinds = option.type.split(" | ")
    java = ", ".join(f"class {CLASSES[k].qualified}" if k in CLASSES else k.strip("'") for k in kinds)
    message = (  # the doubled word is Nextflow's
        f"Value '{show(value)}' cannot be used in in parameter '{option.name}' for operator '{owner}' -- "
        + (f"Possible values: {java}" if len(kinds) > 1 else f"Value don't match: {java}")
    )
    hint = f"`{option.name}` takes {' or '.join(kinds)}, but it was given {type_name(value)}."
    if isinstance(value, str) and value.isdecimal() and "Integer" in kinds:
        hint += " Convert it with `toInteger()`."
    return message, hint
