"""The `join` operator, for tuples by position and for records by field."""

from __future__ import annotations

from collections.abc import Hashable
from functools import partial

from teachflow.dataflow.call import Call
from teachflow.dataflow.definition import Example, operator
from teachflow.dataflow.keys import JavaKeys, keyed_by, no_partner, split_key
from teachflow.dataflow.operators.combining import pair_all
from teachflow.dataflow.structure import Channel
from teachflow.dataflow.trace import Item
from teachflow.diagnostics import AbortError
from teachflow.values import Record, Value, show, to_key
from teachflow.values.model.errors import illegal
from teachflow.values.model.kinds import class_of
from teachflow.values.ops.named_arguments import Option, check_options

_BY = Option(
    "by",
    "Integer | List | String",
    "The key: a position, a list of them, or a record's field. The default is 0.",
)
_REMAINDER = Option(
    "remainder", "Boolean", "Emit the unmatched items too, with one null for the missing side."
)
_MISMATCHES_SHOWN = 10


@operator(
    "join",
    "right: Channel",
    returns="queue",
    order="lost",
    options=(
        _BY,
        _REMAINDER,
        Option("failOnMismatch", "Boolean", "Fail if an item finds no partner."),
        Option("failOnDuplicate", "Boolean", "Fail if a key that was matched comes again."),
    ),
    example=Example(
        ["channel.of(['oak', 30], ['elm', 12], ['ash', 7])", "channel.of(['elm', 'park'], ['oak', 'wood'])"],
        "join(other)",
        "[oak, 30, wood]\n[elm, 12, park]",
    ),
)
def join(call: Call, right: Channel) -> Channel:
    """Match the items of two channels by key, and emit each match as one tuple.

    The tuple holds the key, the rest of the left item, then the rest of the right. Items pair off one to one,
    and an item with no partner is dropped in silence. Keys must be of one type: `7` is not `'7'`.

    When `by` names a field, it joins records instead: every matching pair becomes one record with the fields
    of both.
    """
    by = call.options.get("by")
    if isinstance(by, str):
        return _join_records(call, right, by)
    if call.typed and by is None:
        raise illegal("Operator `join` requires the `by` option", "Name the records' key, as in `by: 'id'`.")
    return _TupleJoin(call, right).out.channel


class _Waiting:
    """The unmatched items of one key. They are all from one side, or they would have been paired."""

    __slots__ = ("items", "key", "paired", "side")

    def __init__(self, key: list[Value]) -> None:
        self.key = key
        self.side = 0
        self.items: list[tuple[list[Value], Item]] = []
        self.paired = 0  # how many of `items` have found a partner

    def unmatched(self) -> list[tuple[list[Value], Item]]:
        return self.items[self.paired :]


class _TupleJoin:
    def __init__(self, call: Call, right: Channel) -> None:
        self.call = call
        self.positions = keyed_by(call, [0])
        options, strict = call.options, call.graph.strict
        self.remainder = options.get("remainder", False)
        self.fails_on_duplicate = options.get("failOnDuplicate") or strict
        self.fails_on_mismatch = options.get("failOnMismatch") or (strict and not self.remainder)
        if self.remainder and self.fails_on_mismatch:
            raise AbortError(
                "bad-option", "Conflicting join operator options `remainder` and `failOnMismatch`"
            )
        self.channels = call.source, right
        self.keys = JavaKeys()
        self.waiting: dict[Hashable, _Waiting] = {}
        self.only_keys: dict[int, bool] = {}  # by side: whether an item was nothing but its key
        self.out = call.queue(ordered=call.source.is_value and right.is_value)
        call.read_both(right, partial(self.on_item, 0), partial(self.on_item, 1), self.on_close)

    def on_item(self, side: int, value: Value, item: Item) -> None:
        lookup, key, rest = split_key(self.positions, value)
        self.only_keys[side] = self.only_keys.get(side) or not rest
        lookup = self.keys(lookup)
        line = self.waiting.get(lookup)
        if line is None:
            line = self.waiting[lookup] = _Waiting(key)
        elif line.paired or line.side == side:
            self.saw_duplicate(line, side, rest)
        if line.side == side or line.paired == len(line.items):
            line.side = side
            line.items.append((rest, item))
            return
        other, partner = line.items[line.paired]
        line.paired += 1
        joined, parents = (
            (key + other + rest, (partner, item)) if side else (key + rest + other, (item, partner))
        )
        self.out.emit(joined[0] if len(joined) == 1 else joined, parents)

    def saw_duplicate(self, line: _Waiting, side: int, rest: list[Value]) -> None:
        if not self.channels[side].ordered:
            self.call.details.order_sensitive = True
        if self.fails_on_duplicate and line.paired:
            raise AbortError(
                "join-duplicate",
                f"Detected join operation duplicate emission on {'right' if side else 'left'} channel -- "
                f"offending element: key={_listed(line.key)}; value={_listed(rest)}",
            )

    def on_close(self) -> None:
        lines = [line for line in self.waiting.values() if line.paired < len(line.items)]
        self.waiting.clear()
        for line in lines:
            for rest, item in line.unmatched():
                if line.paired:
                    self.saw_duplicate(line, line.side, rest)
                if self.remainder:
                    self.out.emit(self.padded(line, rest), item)
                else:
                    self.call.drops[item] = _why_unmatched(line, self.keys)
        if lines and self.fails_on_mismatch:
            raise _mismatch(lines)
        self.out.close()

    def padded(self, line: _Waiting, rest: list[Value]) -> Value:
        if all(self.only_keys.values()) and line.key:
            return line.key[0]
        gap = [] if self.only_keys.get(1 - line.side) else [None]
        return line.key + (gap + rest if line.side else rest + gap)


def _why_unmatched(line: _Waiting, keys: JavaKeys) -> str:
    key = line.key[0] if len(line.key) == 1 else line.key
    if line.paired:
        return f"an earlier item took its partner with the key {show(key)}: `join` pairs one to one"
    return no_partner(line.side, key, keys)


def _listed(values: list[Value], separator: str = ",") -> str:
    return separator.join(map(show, values))


def _mismatch(lines: list[_Waiting]) -> AbortError:
    entries = [
        f"key={_listed(line.key, ';')} values={_listed([rest for rest, _ in line.unmatched()])}"
        for line in lines[:_MISMATCHES_SHOWN]
    ]
    text = entries[0] if len(entries) == 1 else " ".join(f"\n- {entry}" for entry in entries)
    more = "\n(more omitted)" if len(lines) > len(entries) else ""
    return AbortError("join-mismatch", f"Join mismatch for the following entries: {text}{more}")


def _join_records(call: Call, right: Channel, field: str) -> Channel:
    check_options("join", call.options, (_BY, _REMAINDER))
    call.details.by = [field]
    call.details.key_of = lambda value: value.get(field) if isinstance(value, dict) else None

    def keyed(value: Value) -> tuple[Hashable, Value]:
        if not isinstance(value, Record):
            message = (
                f"Operator `join` expected a record but received: {show(value)} [{class_of(value).name}]"
            )
            raise call.bad_item(message, value, "To join tuples, give `by` a position, such as 0.")
        return to_key(value.get(field)), value

    out = call.queue(ordered=False)
    keeps = call.options.get("remainder", False)
    return pair_all(call, right, out, keyed, lambda left, right: Record(left | right), keeps_unmatched=keeps)
