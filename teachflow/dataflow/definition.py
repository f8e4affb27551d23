"""An operator or factory is one unit: its signatures, help, example and behaviour."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Literal, TypeAlias

from teachflow.support.named_tuples import NamedTuple
from teachflow.values import Value
from teachflow.values.ops.named_arguments import Option

Returns: TypeAlias = Literal["queue", "value", "same", "several", "nothing"]

# kept: items leave in the order they came. decides: the order of arrival decides the result.
# lost: Nextflow guarantees no order. none: there is no order to speak of.
Order: TypeAlias = Literal["kept", "decides", "lost", "none"]

_RETURNS: Mapping[Returns, str] = {
    "queue": "a queue channel",
    "value": "a value channel",
    "same": "the same kind of channel as its source",
    "several": "one channel for each label",
    "nothing": "nothing",
}
_ORDER: Mapping[Order, str] = {
    "kept": "Items keep their order.",
    "decides": "The result depends on the order in which items arrive.",
    "lost": "The order of its items is not guaranteed.",
    "none": "",
}


class Example(NamedTuple):
    """`inputs[0]` is the source. A second input is named `other`. A factory has none."""

    inputs: Sequence[str]
    call: str
    output: str
    then: str = ".view()"  # shows the result: the rest of the chain, then any further lines
    files: Mapping[str, str] = {}  # what the launch folder must hold

    @property
    def script(self) -> str:
        if not self.inputs:
            return f"channel.{self.call}{self.then}"
        other = "".join(f"other = {expression}\n" for expression in self.inputs[1:])
        link, *statements = self.then.split("\n")
        chain = "\n".join(filter(None, [self.inputs[0], f".{self.call}", link])).replace("\n", "\n    ")
        return other + "\n".join([chain, *statements])


class Operator(NamedTuple):
    name: str
    family: str
    takes: Sequence[str]  # one parameter list for each form: see `signatures.bind`
    options: Sequence[Option]
    returns: Returns
    order: Order
    example: Example
    wire: Callable[..., Value]  # called with a Call, then the arguments by parameter name
    ignores_unknown_options: bool

    @property
    def is_factory(self) -> bool:
        return not self.example.inputs

    @property
    def signatures(self) -> list[str]:
        prefix = "channel." if self.is_factory else ""
        options = ["[options]"] if self.options else []
        return [f"{prefix}{self.name}({', '.join(filter(None, [form, *options]))})" for form in self.takes]

    @property
    def summary(self) -> str:
        return (self.wire.__doc__ or "").partition("\n")[0]

    @property
    def help(self) -> str:
        """What follows the summary, as Markdown."""
        from textwrap import dedent  # slow to import, and no run needs it

        return dedent((self.wire.__doc__ or "").partition("\n")[2]).strip()

    @property
    def result(self) -> str:
        """The result's kind and order, in words."""
        return f"Returns {_RETURNS[self.returns]}. {_ORDER[self.order]}".rstrip()


def operator(
    name: str,
    *takes: str,
    returns: Returns,
    order: Order,
    example: Example,
    options: Sequence[Option] = (),
    ignores_unknown_options: bool = False,
) -> Callable[[Callable[..., Value]], Operator]:
    """The function's docstring is the help page, and the example runs as a test."""

    def define(wire: Callable[..., Value]) -> Operator:
        family = wire.__module__.rpartition(".")[2].replace("_", " ")
        return Operator(
            name, family, takes or ("",), options, returns, order, example, wire, ignores_unknown_options
        )

    return define
