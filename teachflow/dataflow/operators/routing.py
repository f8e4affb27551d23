"""Operators that send items to several channels, or give a channel a name."""

from __future__ import annotations

from teachflow.dataflow.call import Call
from teachflow.dataflow.definition import Example, operator
from teachflow.dataflow.graph import OnItem, Outlet
from teachflow.dataflow.structure import Bundle, Channel, NameList
from teachflow.dataflow.trace import Item
from teachflow.diagnostics import AbortError
from teachflow.values import Closure, Criteria, Value
from teachflow.values.model.errors import illegal


@operator(
    "branch",
    "criteria: Closure",
    returns="several",
    order="kept",
    example=Example(
        ["channel.of(80, 120, 95)"],
        "branch { length ->\n    small: length < 100\n    large: true\n}",
        "80\n95",
        then=".small.view()",
    ),
)
def branch(call: Call, criteria: Closure) -> Bundle:
    """Send each item to the first label whose condition is true.

    An item that meets no condition is dropped, so end with a label that is `true`. Statements after a
    condition give what to emit in place of the item.
    """
    labelled = _labelled(call, criteria, "route", "small: n < 10")
    outlets = list(map(call.like_source, labelled.labels))

    def on_item(value: Value, item: Item) -> None:
        choice = labelled.route(value)
        if choice is None:
            call.drops[item] = "it met none of the conditions"
        else:
            outlets[choice[0]].emit(choice[1], item)

    return _bundled(call, outlets, on_item)


@operator(
    "multiMap",
    "criteria: Closure",
    returns="several",
    order="kept",
    example=Example(
        ["channel.of(['oak', 30], ['elm', 12])"],
        "multiMap { tree, height ->\n    names: tree\n    heights: height\n}",
        "30\n12",
        then=".heights.view()",
    ),
)
def multi_map(call: Call, criteria: Closure) -> Bundle:
    """Make one new item for every label, from each item.

    Keep a key in each if you mean to put them together again after a process.
    """
    labelled = _labelled(call, criteria, "fan_out", "doubled: n * 2")
    outlets = list(map(call.like_source, labelled.labels))

    def on_item(value: Value, item: Item) -> None:
        for out, result in zip(outlets, labelled.fan_out(value), strict=True):
            out.emit(result, item)

    return _bundled(call, outlets, on_item)


def _labelled(call: Call, closure: Closure, ability: str, sample: str) -> Criteria:
    if not isinstance(closure, Criteria) or not hasattr(closure, ability):
        hint = f"Write `{call.name} {{ n -> {sample} }}`, or make the closure with `{call.name}Criteria`."
        raise illegal(f"Operator `{call.name}` needs a closure with labels", hint)
    return closure


def _bundled(call: Call, outlets: list[Outlet], on_item: OnItem) -> Bundle:
    def on_close() -> None:
        for out in outlets:
            out.close()

    call.read(on_item, on_close)
    channels = [out.channel for out in outlets]
    return Bundle(channels, {channel.label: channel for channel in channels})


@operator(
    "set",
    "name: Closure",
    returns="nothing",
    order="none",
    example=Example(["channel.of('oak', 'elm')"], "set { trees }", "oak\nelm", then="\ntrees.view()"),
)
def set_(call: Call, name: Closure) -> None:
    """Give the channel a name, at the end of a chain.

    It does what `trees = ...` does, and an assignment is the newer style.
    """
    names = _names(call, name, "Missing name with which to set the channel variable")
    if len(names.variables) > 1:
        raise illegal("Operation `set` does not allow more than one target name")
    names.assign(names.variables[0], call.receiver)


@operator(
    "tap",
    "names: Closure",
    returns="same",
    order="kept",
    example=Example(
        ["channel.of(1, 2)"], "tap { before }", "1\n2", then=".map { n -> n * 10 }\nbefore.view()"
    ),
)
def tap(call: Call, names: Closure) -> Channel:
    """Give the channel a name in the middle of a chain, and go on."""
    targets = _names(call, names, "Missing target channel on `tap` operator")
    out = call.like_source()
    call.read(out.emit, out.close)
    for name in targets.variables:
        targets.assign(name, out.channel)
    return out.channel


def _names(call: Call, closure: Closure, missing: str) -> NameList:
    if call.typed:
        message = f"Operator `{call.name}` is not supported in typed workflows -- use an assignment instead"
        raise AbortError("not-in-typed", message)
    if not isinstance(closure, NameList):
        raise illegal(missing, f"The braces hold only a name, as in `{call.name} {{ samples }}`.")
    if not closure.variables:
        raise illegal(
            missing, f"`{call.name}` cannot change a variable made with `def`. Assign to it with `=`."
        )
    return closure
