"""What the compiler knows while it works: the rules, and where each local variable will live."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, Final, TypeAlias

from teachflow.diagnostics import Span
from teachflow.syntax.nodes import Node, TypeRef
from teachflow.values import Value

# One call of a function or closure: the enclosing frame, the Scope, then the local variables.
Frame: TypeAlias = list[Any]
OUTER: Final = 0
SCOPE: Final = 1
_FIRST_SLOT: Final = 2

Code: TypeAlias = Callable[[Frame], Value]
Rules: TypeAlias = Mapping[type[Node], Callable[["Compiler", Any], Code]]


class _Place(threading.local):
    span: Span | None = None  # the last expression to leave the fast path, which notices point at
    depth = 0


PLACE = _Place()


class Layout:
    """The slots of one function or closure."""

    def __init__(self, outer: Layout | None) -> None:
        self.outer = outer
        self.blocks: list[dict[str, int]] = [{}]
        self.types: dict[int, TypeRef | None] = {}
        self.size = _FIRST_SLOT

    def declare(self, name: str, declared: TypeRef | None = None) -> int:
        slot = self.blocks[-1][name] = self.size
        self.types[slot] = declared
        self.size += 1
        return slot

    def blanks(self, filled: int = 0) -> list[None]:
        return [None] * (self.size - _FIRST_SLOT - filled)


class Compiler:
    def __init__(self, rules: Rules, *, in_script: bool = False, export: bool = False) -> None:
        self._rules = rules
        self._export = export
        self.in_script = in_script
        self.layout = Layout(None)
        self._exported: dict[str, TypeRef | None] = {}
        self.watch: Callable[[Node, Code], Code] | None = None  # lets `assert` see each part's value

    def compile(self, node: Node) -> Code:
        code = self._rules[type(node)](self, node)
        return self.watch(node, code) if self.watch else code

    def declare(self, name: str, declared: TypeRef | None) -> None:
        if self._export and self.layout.outer is None and len(self.layout.blocks) == 1:
            self._exported[name] = declared
        else:
            self.layout.declare(name, declared)

    def is_declared(self, name: str) -> bool:
        return name in self._exported or self.find(name) is not None

    def type_of(self, name: str) -> TypeRef | None:
        """The type that a variable was declared with."""
        if (place := self.find(name)) is None:
            return self._exported.get(name)
        layout = self.layout
        for _ in range(place[0]):
            layout = layout.outer or layout
        return layout.types[place[1]]

    def find(self, name: str) -> tuple[int, int] | None:
        """How many frames out a local variable is, and its slot there."""
        layout: Layout | None = self.layout
        hops = 0
        while layout is not None:
            for block in reversed(layout.blocks):
                if name in block:
                    return hops, block[name]
            layout, hops = layout.outer, hops + 1
        return None

    @contextmanager
    def block(self) -> Iterator[None]:
        self.layout.blocks.append({})
        yield
        self.layout.blocks.pop()

    @contextmanager
    def function(self) -> Iterator[Layout]:
        outer, watch = self.layout, self.watch
        self.layout, self.watch = Layout(outer), None
        yield self.layout
        self.layout, self.watch = outer, watch


def frame_out(frame: Frame, hops: int) -> Frame:
    for _ in range(hops):
        frame = frame[OUTER]
    return frame
