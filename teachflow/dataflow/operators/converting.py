"""Operators that turn each item into a number. Nextflow has them but no longer documents them."""

from __future__ import annotations

from teachflow.dataflow.call import Call
from teachflow.dataflow.definition import Example, operator
from teachflow.dataflow.structure import Channel
from teachflow.values import cast


@operator(
    "toInteger",
    returns="same",
    order="kept",
    example=Example(["channel.of('7', '12')"], "toInteger()", "7\n12"),
)
def to_integer(call: Call) -> Channel:
    """Turn each item into an Integer, as `map { x -> x as Integer }` does."""
    return _converting(call)


@operator(
    "toLong",
    returns="same",
    order="kept",
    example=Example(["channel.of('3000000000')"], "toLong()", "3000000000"),
)
def to_long(call: Call) -> Channel:
    """Turn each item into a Long, as `map { x -> x as Long }` does."""
    return _converting(call)


@operator(
    "toFloat",
    returns="same",
    order="kept",
    example=Example(["channel.of('7', '0.5')"], "toFloat()", "7.0\n0.5"),
)
def to_float(call: Call) -> Channel:
    """Turn each item into a Float, as `map { x -> x as Float }` does."""
    return _converting(call)


@operator(
    "toDouble", returns="same", order="kept", example=Example(["channel.of('1e-5')"], "toDouble()", "1.0E-5")
)
def to_double(call: Call) -> Channel:
    """Turn each item into a Double, as `map { x -> x as Double }` does."""
    return _converting(call)


def _converting(call: Call) -> Channel:
    out, target = call.like_source(), call.name.removeprefix("to")
    call.read(lambda value, item: out.emit(cast(value, target), item), out.close)
    return out.channel
