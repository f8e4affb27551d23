"""Operators that turn each item into a number. Nextflow has them but no longer documents them."""

from __future__ import annotations

from teachflow.dataflow.call import Call
from teachflow.dataflow.definition import Example, Operator, operator
from teachflow.dataflow.structure import Channel
from teachflow.values import cast


def _converter(target: str, items: str, output: str) -> Operator:
    def convert(call: Call) -> Channel:
        out = call.like_source()
        call.read(lambda value, item: out.emit(cast(value, target), item), out.close)
        return out.channel

    article = "an" if target == "Integer" else "a"
    convert.__doc__ = f"Turn each item into {article} {target}, as `map {{ x -> x as {target} }}` does."
    example = Example([f"channel.of({items})"], f"to{target}()", output)
    return operator(f"to{target}", returns="same", order="kept", example=example)(convert)


to_integer = _converter("Integer", "'7', '12'", "7\n12")
to_long = _converter("Long", "'3000000000'", "3000000000")
to_float = _converter("Float", "'7', '0.5'", "7.0\n0.5")
to_double = _converter("Double", "'1e-5'", "1.0E-5")
