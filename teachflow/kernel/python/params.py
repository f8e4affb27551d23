"""`params` in Python: the notebook's params as they are now."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from teachflow.diagnostics import ScriptError
from teachflow.diagnostics.python import mistake
from teachflow.kernel.errors import NextflowError
from teachflow.kernel.state import State


class Params(Mapping[str, Any]):
    """The notebook's params, as plain values: `params.input` or `params["input"]`. `%%params` sets them."""

    __slots__ = ("_state",)

    def __init__(self, state: State) -> None:
        self._state = state

    def __getitem__(self, name: str) -> Any:
        return self._values()[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._values())

    def __len__(self) -> int:
        return len(self._values())

    def __getattr__(self, name: str) -> Any:
        values = {} if name.startswith("_") else self._values()
        if name not in values:
            raise mistake(AttributeError, f"There is no param `{name}`, or it has no value yet.")
        return values[name]

    def __dir__(self) -> Iterable[str]:
        return self._values()

    def __repr__(self) -> str:
        return repr(self._values())

    def _values(self) -> dict[str, Any]:
        try:
            values = self._state.notebook.params()
        except ScriptError as error:
            raise NextflowError.of(error) from None
        from teachflow.values import to_python

        return {name: to_python(value) for name, value in values.items()}
