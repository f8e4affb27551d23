"""`P.recurse(x).times(n)` and `.until { ... }`: feeding a component's outputs back to its inputs."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from teachflow.dataflow import Channel, Item
from teachflow.diagnostics import AbortError, ScriptError, Span, Unsupported
from teachflow.interpreter.workflow.context import WorkflowContext
from teachflow.interpreter.workflow.pipes import Chainable, Wired, spread
from teachflow.values import Closure, Value, truthy


class Recursion(Wired):
    type_name = "a recursion"

    def __init__(
        self, context: WorkflowContext, component: Chainable, how: str, args: Sequence[Value], span: Span
    ) -> None:
        if not context.config.features.get("nextflow.preview.recursion"):
            hint = "Recursion needs `nextflow.preview.recursion = true` at the top of the script."
            raise component.unknown("method", how, hint=hint).at(span)
        if how == "scan":
            raise Unsupported("run the experimental `scan`", span)
        for place, arg in enumerate(args, 1):
            if isinstance(arg, Channel) and not arg.is_value:
                message = f"Recurse operation only allows value inputs -- Check {place}-th argument"
                raise ScriptError("bad-arguments", message, span)
        self._graph, self._component, self._args, self._span = context.graph, component, args, span

    def names(self) -> Iterable[str]:
        return ("times", "until")

    def wire(self, name: str, args: list[Value], span: Span) -> Value:
        match name, args:
            case "times", [int() as times]:
                return self._loop(lambda rounds, _values: rounds >= times)
            case "until", [Closure() as test]:
                return self._loop(
                    lambda _rounds, values: truthy(test(values if len(values) > 1 else values[0]))
                )
        raise ScriptError("bad-arguments", "`recurse` is followed by `times(n)` or `until { ... }`", span)

    def _loop(self, finished: Callable[[int, list[Value]], bool]) -> Value:
        graph = self._graph
        seeds = [arg if isinstance(arg, Channel) else graph.constant(arg, self._span) for arg in self._args]
        node = graph.add_node("operator", "recurse", self._span)
        outlets = [graph.add_outlet(node, is_value=False, ordered=True) for _ in seeds]
        waiting: list[deque[tuple[Value, Item]]] = [deque() for _ in seeds]
        rounds = 0

        def stop() -> None:
            for outlet in outlets:
                outlet.close()

        def stop_if_empty(seed: Channel) -> None:
            if not seed.items:
                stop()

        def came_back(place: int, value: Value, item: Item) -> None:
            nonlocal rounds
            waiting[place].append((value, item))
            if not all(waiting):
                return
            rounds += 1
            turn = [queue.popleft() for queue in waiting]
            if finished(rounds, [value for value, _ in turn]):
                node.drops.update({item: "the recursion had finished" for _, item in turn})
                stop()
                return
            for outlet, (value, item) in zip(outlets, turn, strict=True):
                # Through the loop, not a direct call, so that a long recursion needs no deep stack.
                graph.at_start(node, partial(outlet.emit, value, item))

        for seed, outlet in zip(seeds, outlets, strict=True):
            graph.read(node, seed, outlet.emit, partial(stop_if_empty, seed))
        result = self._component.invoke([outlet.channel for outlet in outlets], self._span)
        feedback = spread([result])
        if len(feedback) != len(seeds):
            name = self._component.type_name[0].upper() + self._component.type_name[1:]
            message = (
                f"{name} inputs and outputs do not have the same cardinality - Feedback loop is not supported"
            )
            raise AbortError("bad-arguments", message, self._span)
        for place, channel in enumerate(feedback):
            graph.read(node, channel, partial(came_back, place), stop, label="feedback")
        return result
