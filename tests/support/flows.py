"""Runs one operator on plain lists, with no script, and checks the trace that it leaves."""

from teachflow.dataflow import Bundle, CancelToken, Graph, OrderPolicy, Scheduler, SeededOrder, Trace
from teachflow.dataflow.registry import apply_operator, replay
from teachflow.values import Closure


class Queue(list):
    """An argument that is a channel."""

    is_value = False


class Single(Queue):
    is_value = True


def closure(function):
    return Closure(function, function.__code__.co_argcount)


def flow(source, name, *args, seed=None, ordered=True, typed=False, **options):
    """Returns the trace and the operator's node. Python functions among the arguments become closures."""
    order = OrderPolicy() if seed is None else SeededOrder(seed)
    graph = Graph(Trace(), Scheduler(CancelToken(), order))

    def convert(arg):
        if isinstance(arg, Queue):
            return replay(graph, "input", list(arg), is_value=arg.is_value, ordered=ordered)
        return closure(arg) if hasattr(arg, "__code__") else arg

    receiver = convert(source if isinstance(source, Queue) else Queue(source))
    named = [{option: convert(value) for option, value in options.items()}] if options else []
    result = apply_operator(graph, receiver, name, [*named, *map(convert, args)], None, typed=typed)
    graph.run()
    check_lineage(graph.trace)
    return graph.trace, (result.channels[0] if isinstance(result, Bundle) else result).producer


def emitted(source, name, *args, **options):
    trace, node = flow(source, name, *args, **options)
    return list(trace.values_in(node.outputs[0]))


def check_lineage(trace):
    """Parents come earlier and from the step's inputs, and each input item is either a parent or a drop."""
    for node in trace.nodes:
        received = {item for channel in node.inputs for item in channel.items}
        used = set()
        for channel in node.outputs:
            assert channel.closed, node
            assert len(channel.items) <= 1 or not channel.is_value, node
            for item in channel.items:
                assert all(parent < item for parent in trace.parents_of(item)), node
                used.update(trace.parents_of(item))
        assert used <= received, node
        if node.kind == "operator" and node.outputs:
            assert set(node.drops) == received - used, node
            assert all(node.drops.values()), node
