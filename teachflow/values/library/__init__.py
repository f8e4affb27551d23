"""The standard library. A module is imported when one of its classes is first used."""

from __future__ import annotations

from functools import cache
from importlib import import_module

from teachflow.values.tables import Table

# The classes that each module has tables for. `Name.` stands for the static members of Name.
_MODULES = {
    "functions": "Script.",
}
HOMES: dict[str, list[str]] = {}
for _module, _kinds in _MODULES.items():
    for _kind in _kinds.split():
        HOMES.setdefault(f"static {_kind[:-1]}" if _kind.endswith(".") else _kind, []).append(_module)


@cache
def tables_in(module: str, kind: str) -> list[Table]:
    contents = vars(import_module(f"{__name__}.{module}")).values()
    return [table for table in contents if isinstance(table, Table) and kind in table.kinds]
