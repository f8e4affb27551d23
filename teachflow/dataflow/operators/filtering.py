"""Operators that let some items through and drop the others."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from functools import partial

from teachflow.dataflow.call import Call
from teachflow.dataflow.definition import Example, operator
from teachflow.dataflow.graph import OnClose, OnItem, Outlet
from teachflow.dataflow.structure import Channel
from teachflow.dataflow.trace import Item
from teachflow.values import Closure, Value, ambient, equals, inspect, is_case, to_key

_ANYTHING = Closure(lambda _: True, 1)


def test_for(condition: Value) -> tuple[Callable[[Value], Value], str]:
    """A test of an item against a closure, literal, type or pattern, and why an item fails it."""
    if isinstance(condition, Closure):
        return condition.invoke, "the closure returned a false value"
    return partial(is_case, condition), f"it does not match {inspect(condition)}"


@operator(
    "filter",
    "condition: Any",
    returns="same",
    order="kept",
    example=Example(["channel.of(80, 120, 95, 150)"], "filter { length -> length >= 100 }", "120\n150"),
)
def filter_(call: Call, condition: Value) -> Channel:
    """Keep the items that meet a condition.

    The condition is a closure, a value to equal, a type such as `Number`, or a pattern such as `~/chr.*/`,
    which must match the whole item.
    """
    return _keeping(call, *test_for(condition))


@operator(
    "unique",
    "[key: Closure]",
    returns="same",
    order="kept",
    example=Example(["channel.of('oak', 'oak', 'elm', 'oak')"], "unique()", "oak\nelm"),
)
def unique(call: Call, key: Closure | None = None) -> Channel:
    """Drop every item that has been seen before.

    With a closure, items count as the same when it gives the same result, and the first to arrive stays.
    """
    seen: set[Hashable] = set()

    def is_new(value: Value) -> bool:
        before = len(seen)
        seen.add(to_key(key.invoke(value) if key else value))
        return len(seen) > before

    if key:
        call.order_matters()
    return _keeping(call, is_new, "an earlier item had the same key" if key else "it was seen before")


@operator(
    "distinct",
    "[key: Closure]",
    returns="same",
    order="decides",
    example=Example(["channel.of('oak', 'oak', 'elm', 'oak')"], "distinct()", "oak\nelm\noak"),
)
def distinct(call: Call, key: Closure | None = None) -> Channel:
    """Drop each item that repeats the one just before it.

    To drop every repeat, use `unique`.
    """
    previous = None

    def differs(value: Value) -> bool:
        nonlocal previous
        before, previous = previous, key.invoke(value) if key else value
        return not equals(previous, before)

    call.order_matters()
    return _keeping(call, differs, "it repeats the item before it")


def _keeping(call: Call, passes: Callable[[Value], Value], why_not: str) -> Channel:
    out = call.like_source()
    call.read(_sifting(call, out, passes, why_not), out.close)
    return out.channel


def _sifting(call: Call, out: Outlet, passes: Callable[[Value], Value], why_not: str) -> OnItem:
    emit, drops = out.emit, call.drops

    def on_item(value: Value, item: Item) -> None:
        if passes(value):
            emit(value, item)
        else:
            drops[item] = why_not

    return on_item


@operator(
    "first",
    "[condition: Any]",
    returns="value",
    order="decides",
    example=Example(["channel.of(3, 8, 12)"], "first { n -> n > 5 }", "8"),
)
def first(call: Call, condition: Value = _ANYTHING) -> Channel:
    """Keep the first item, or the first that meets a condition.

    The result is a value channel, so a process can use it for every task. Conditions are as for `filter`.
    """
    if call.source.is_value and condition is _ANYTHING:
        named = "".join(f" -- check channel `{name}`" for name in call.source.variables[:1])
        ambient().warn(
            "The operator `first` is useless when applied to a value channel "
            f"which returns a single value by definition{named}"
        )
    out = call.value()
    on_item = _sifting(call, out, *test_for(condition))
    hangs = condition is not _ANYTHING and not call.source.is_value
    on_close = partial(call.close_value, out) if hangs else out.close
    return _while_open(call, out, on_item, "`first` had already found its item", on_close)


@operator(
    "last",
    returns="value",
    order="decides",
    example=Example(["channel.of(3, 8, 12)"], "last()", "12"),
)
def last(call: Call) -> Channel:
    """Keep the last item.

    An empty channel gives null.
    """
    out = call.value()

    def on_close(values: list[Value], items: list[Item]) -> None:
        call.drop_all(items[:-1], "a later item came")
        out.emit(values[-1] if values else None, tuple(items[-1:]))

    call.order_matters()
    call.gather(on_close)
    return out.channel


@operator(
    "take",
    "count: Integer",
    returns="queue",
    order="decides",
    example=Example(["channel.of(3, 8, 12)"], "take(2)", "3\n8"),
)
def take(call: Call, count: int) -> Channel:
    """Keep the first few items.

    `take(-1)` keeps them all. The source must be a queue.
    """
    call.require_queue()
    out = call.like_source()

    def on_item(value: Value, item: Item) -> None:
        out.emit(value, item)
        if len(out.channel.items) == count:
            out.close()

    if count == 0:
        call.graph.feed(out, ())
        call.read(lambda _, item: call.drop_all([item], "`take` wanted none"), out.close)
        return out.channel
    if count < 0:
        call.read(out.emit, out.close)
        return out.channel
    return _while_open(call, out, on_item, f"`take` already had its {count}", out.close)


@operator(
    "until",
    "condition: Closure",
    returns="same",
    order="decides",
    example=Example(["channel.of(3, 8, 12, 4)"], "until { n -> n > 10 }", "3\n8"),
)
def until(call: Call, condition: Closure) -> Channel:
    """Pass items on until one meets a condition.

    That item, and all after it, are dropped.
    """
    out = call.like_source()

    def on_item(value: Value, item: Item) -> None:
        if condition.invoke(value):
            call.drops[item] = "it met the condition, which closed the channel"
            out.close()
        else:
            out.emit(value, item)

    return _while_open(call, out, on_item, "an earlier item had closed the channel", out.close)


def _while_open(call: Call, out: Outlet, on_item: OnItem, why_late: str, on_close: OnClose) -> Channel:
    def receive(value: Value, item: Item) -> None:
        if out.channel.closed:
            call.drops[item] = why_late
        else:
            on_item(value, item)

    call.order_matters()
    call.read(receive, on_close)
    return out.channel
