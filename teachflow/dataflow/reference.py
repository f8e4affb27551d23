"""Makes the page docs/operators.md from the registry."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby

from teachflow.dataflow.registry import Operator, all_factories, all_operators

_INTRODUCTION = """\
# Operators and channel factories

A factory makes a channel, and an operator makes a channel from other channels. In a notebook, `?map` shows
the same help.

- A **queue** channel holds any number of items, and a process uses each once. A **value** channel holds one
  item, which a process uses for every task.
- In a signature, `[...]` marks what may be left out. Options are named arguments, as in `header: true`.
- Where the order of items is not guaranteed, an example shows one possible order. `-shuffle SEED` tries
  another.

This page is generated, and its examples run as tests. To change it, edit the operator in
`teachflow/dataflow/` and run `python -m teachflow.dataflow.reference > docs/operators.md`."""


def by_family() -> list[tuple[str, list[Operator]]]:
    """Each family's title, with its factories or operators."""
    units = [*all_factories(), *all_operators()]
    return [(name.capitalize(), list(members)) for name, members in groupby(units, lambda u: u.family)]


def reference_page() -> str:
    families = by_family()
    contents = [
        (f"[{title}](#{title.lower().replace(' ', '-')})", ", ".join(map(_link, members)))
        for title, members in families
    ]
    blocks = [_INTRODUCTION, _table(("Family", "Members"), contents)]
    for title, members in families:
        blocks += [f"## {title}", *(block for member in members for block in _entry(member) if block)]
    return "\n\n".join(blocks) + "\n"


def _link(unit: Operator) -> str:
    return f"[`{unit.name}`](#{unit.name.lower()})"


def _entry(unit: Operator) -> Iterator[str]:
    yield f"### {unit.name}"
    yield " or ".join(f"`{signature}`" for signature in unit.signatures)
    yield f"{unit.summary} {unit.result}"
    yield unit.help
    if unit.options:
        rows = [(f"`{name}`", kinds.replace(" | ", ", "), text) for name, kinds, text in unit.options]
        yield _table(("Option", "Type", "Meaning"), rows)
    if unit.example.files:
        yield f"Given {', '.join(f'`{name}`' for name in unit.example.files)}:"
    yield f"```groovy\n{unit.example.script}\n```\n```console\n{unit.example.output}\n```"


def _table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows))


if __name__ == "__main__":
    print(reference_page(), end="")
