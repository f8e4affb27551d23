"""Channels and params as Python sees them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

from teachflow.dataflow import Stored, StoredBundle
from teachflow.diagnostics import ScriptError
from teachflow.diagnostics.python import mistake
from teachflow.support.wording import plural
from teachflow.values import from_python, inspect, to_python

if TYPE_CHECKING:
    import pandas

_SHOWN = 10


class PythonChannel:
    """A finished channel. Iterate over it for plain values, or call `to_pandas()`.

    The result of `branch`, or of a process with several outputs, has one for each label: `reads.short`.
    """

    def __init__(self, stored: Stored | StoredBundle, name: str = "item") -> None:
        self._stored = stored
        self._name = name

    def __iter__(self) -> Iterator[Any]:
        return map(partial(to_python, memo={}), self._single().values)

    def __len__(self) -> int:
        return len(self._single().values)

    def __getitem__(self, key: int | slice) -> Any:
        """An item, or one of several outputs."""
        if isinstance(self._stored, StoredBundle) and len(self._stored.outlets) > 1 and isinstance(key, int):
            return PythonChannel(self._stored.outlets[key][1], self._name)
        return to_python(self._single().values[key])

    def __getattr__(self, label: str) -> PythonChannel:
        outlets = {} if label.startswith("_") else self._labelled()
        if label not in outlets:
            raise mistake(
                AttributeError,
                f"A channel has no `{label}` in Python. Use `list(...)` or `.to_pandas()` here,"
                " and operators in a Nextflow cell.",
            )
        return PythonChannel(outlets[label], label)

    def __dir__(self) -> Iterable[str]:
        return ["to_pandas", *self._labelled()]

    def __repr__(self) -> str:
        if isinstance(self._stored, StoredBundle) and len(self._stored.outlets) != 1:
            return f"<{len(self._stored.outlets)} channels: {', '.join(self._ways())}>"
        stored = self._single()
        count = len(stored.values)
        kind = "value" if stored.is_value else "queue"
        head = f"<{kind} channel with {plural(count, 'item')}>"
        lines = [
            f"{text[:200]}…" if len(text) > 200 else text for text in map(inspect, stored.values[:_SHOWN])
        ]
        return "\n".join([head, *lines, *(["…"] if count > _SHOWN else [])])

    def to_pandas(self, columns: list[str] | None = None) -> pandas.DataFrame:
        """One row for each item. A map's keys, or a tuple's places, are the columns."""
        import pandas

        items = list(self)
        if any(all(isinstance(item, kind) for item in items) for kind in (dict, list)):
            return pandas.DataFrame(items, columns=columns)
        return pandas.DataFrame([[item] for item in items], columns=columns or [self._name])

    def _single(self) -> Stored:
        if isinstance(self._stored, Stored):
            return self._stored
        if len(self._stored.outlets) != 1:
            ways = ", ".join(self._ways()) or "none"
            raise mistake(
                TypeError, f"`{self._name}` holds {len(self._stored.outlets)} channels. Pick one: {ways}."
            )
        return self._stored.outlets[0][1]

    def _labelled(self) -> dict[str, Stored]:
        outlets = self._stored.outlets if isinstance(self._stored, StoredBundle) else ()
        return {label: stored for label, stored in outlets if label}

    def _ways(self) -> list[str]:
        assert isinstance(self._stored, StoredBundle)
        labels = (label for label, _ in self._stored.outlets)
        return [
            f"{self._name}.{label}" if label else f"{self._name}[{place}]"
            for place, label in enumerate(labels)
        ]


def stored_in(channel: PythonChannel) -> Stored | StoredBundle:
    return channel._stored


def make_channel(items: Iterable[Any]) -> PythonChannel:
    if isinstance(items, str | bytes | Mapping) or not isinstance(items, Iterable):
        raise mistake(
            TypeError, "teachflow.channel takes a list of items. For a single item, write `[item]`."
        )
    try:
        return PythonChannel(Stored(list(from_python(items))))
    except ScriptError as error:
        raise mistake(TypeError, f"{error.diagnostic.message}. {error.diagnostic.hint}") from None
