"""A test's `setup` and `when` blocks: its params, and the script that calls what it tests."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from teachflow.diagnostics import AbortError, Source, Span
from teachflow.interop.nftest.blocks import with_block, with_value
from teachflow.interop.nftest.suite import Test
from teachflow.interpreter.scope import Function
from teachflow.runtime.options import RunOptions
from teachflow.runtime.params.given import given_params
from teachflow.values import FUNCTIONS, Closure, Value, show

RESULT = "tested"  # the variable of the calling script that holds what the call gave


class _Call(NamedTuple):
    name: str
    alias: str
    script: Path
    mapping: str  # Nextflow code that fills `input`


class Inputs:
    def __init__(self, test: Test, names: Mapping[str, Value], functions: Mapping[str, Function]) -> None:
        self._test = test
        self.params: dict[str, Value] = {}
        self.names = {**names, "params": self.params}
        self._functions = functions
        self._before: list[_Call] = []
        self._mapping = ""
        for block in test.blocks_named("setup"):
            self._run(block, run=with_block(self._add_dependency))
        for block in test.blocks_named("when"):
            self._run(
                block,
                params=with_block(lambda inner, *_: self._fill(self.params, inner)),
                **{test.kind: with_block(self._set_mapping)},
            )

    def script(self) -> Source:
        test = self._test
        if test.kind == "pipeline":
            return Source.read(test.locate(test.setting("script")))
        name = test.setting(test.kind)
        calls = [*self._before, _Call(name, name, test.locate(test.setting("script")), self._mapping)]
        lines = [f"include {{ {call.name} as {call.alias} }} from {_quoted(call.script)}" for call in calls]
        lines.append("workflow {")
        for call in calls:
            places = [int(place) for place in re.findall(r"\binput\[(\d+)\]", call.mapping)]
            args = ", ".join(f"input[{place}]" for place in range(max(places, default=-1) + 1))
            lines += ["input = []", call.mapping, f"{RESULT} = {call.alias}({args})"]
        lines += [f"channel.topic({_quoted(topic)})" for topic in test.topics]
        # Never written. Its place gives it the project's bin/ and nextflow.config.
        return Source(f"the inputs of '{test.name}'", "\n".join([*lines, "}"]), test.base_dir / ".nf-test.nf")

    def _run(self, block: Closure, **functions: Function) -> Value:
        return block.within(dict(self.names), {**self._functions, **functions})()

    def _set_mapping(self, block: Closure, *_: Value) -> None:
        self._mapping = show(self._run(block) or "")

    def _add_dependency(self, block: Closure, *args: Value) -> None:
        found: dict[str, Value] = {}
        mapping = with_block(lambda inner, *_: found.update(mapping=self._run(inner)))
        script = with_value(partial(found.__setitem__, "script"))
        self._run(block, script=script, process=mapping, workflow=mapping)
        if not args or "script" not in found:
            raise AbortError(
                "incomplete-test", "`run` needs a name, and a `script` line in its block.", block.span
            )
        name = show(args[-1])
        alias = args[0].get("alias", name) if isinstance(args[0], dict) else name
        path = self._test.locate(show(found["script"]))
        self._before.append(_Call(name, show(alias), path, show(found.get("mapping") or "")))

    def _fill(self, params: dict[str, Value], block: Closure) -> None:
        """`name = value` sets a param, `name { ... }` nests, and `load(file)` reads a file of them."""

        def nest(name: str, args: Sequence[Value], _span: Span) -> None:
            if args and isinstance(args[0], Closure):
                self._fill(params.setdefault(name, {}), args[0])
            else:
                params[name] = next(iter(args), None)

        def load(name: Value) -> None:
            options = RunOptions(self._test.base_dir, params_file=self._test.base_dir / show(name))
            params.update(given_params(options, self.names, lambda _warning: None))

        words = set(re.findall(r"\w+", block.span.text if block.span else "")) - {
            *FUNCTIONS,
            *self._functions,
        }
        block.within(params, {**{word: partial(nest, word) for word in words}, "load": with_value(load)})()


def _quoted(text: object) -> str:
    return "'" + re.sub(r"(['\\])", r"\\\1", str(text)) + "'"
