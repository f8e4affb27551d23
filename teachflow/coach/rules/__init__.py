"""The rules, by family. A family is imported only when a review holds one of the signs that wake it."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from importlib import import_module

from teachflow.coach.rule import Rule

# Signs are the names and kinds of steps, and the codes of notices, errors and warnings: see `Scene.signs`.
# Causes come before their effects, so that a later rule can leave alone what an earlier one explained.
_FAMILIES = {
    "pairing": "process merge",
    "keys": "join combine cross groupTuple",
}


def rules_for(signs: Collection[str] | None = None) -> Iterator[Rule]:
    """With no signs, every rule."""
    for family, wakers in _FAMILIES.items():
        if signs is None or any(sign in signs for sign in wakers.split()):
            module = import_module(f"{__name__}.{family}")
            yield from (each for each in vars(module).values() if isinstance(each, Rule))
