"""Operators that look at each item and leave it as it is."""

from __future__ import annotations

import re
from collections.abc import Callable

from teachflow.dataflow.call import Call
from teachflow.dataflow.definition import Example, operator
from teachflow.dataflow.structure import Channel
from teachflow.dataflow.trace import Item
from teachflow.diagnostics import AbortError, ScriptError
from teachflow.values import (
    Closure,
    FilePath,
    Value,
    ambient,
    as_list,
    call_method,
    exception_value,
    find_class,
    inspect,
    is_collection,
    show,
    to_string,
    with_files,
)
from teachflow.values.model.errors import illegal
from teachflow.values.ops.named_arguments import Option


@operator(
    "view",
    "[format: Closure]",
    returns="same",
    order="kept",
    options=(
        Option("newLine", "Boolean", "End each item with a newline. The default is `true`."),
        Option("tag", "String", "Print only when `-dump-channels` names this tag."),
    ),
    example=Example(
        ["channel.of('otter', 'heron')"], 'view { name -> "saw ${name}" }', "saw otter\nsaw heron", then=""
    ),
)
def view(call: Call, format: Closure | None = None) -> Channel:
    """Print each item, and pass it on unchanged.

    A closure changes what is printed, not what is passed on.
    """
    end = "\n" if call.options.get("newLine", True) else ""
    if "tag" in call.options and not _is_dumped(call):
        return _printing(call, None)
    return _printing(call, lambda value: to_string(format.invoke(value) if format else value) + end)


@operator(
    "subscribe",
    "[action: Closure]",
    returns="nothing",
    order="none",
    options=(
        Option("onNext", "Closure", "Runs for each item."),
        Option("onComplete", "Closure", "Runs once, after the last item."),
        Option("onError", "Closure", "Receives an error of `onNext`, which then no longer stops the run."),
    ),
    example=Example(
        ["channel.of('otter', 'heron')"],
        "subscribe(onNext: { name -> println(name) }, onComplete: { println('done') })",
        "otter\nheron\ndone",
        then="",
    ),
)
def subscribe(call: Call, action: Closure | None = None) -> None:
    """Run a closure for each item.

    It ends a chain: use it for an effect, such as writing a file.
    """
    handlers = {"onNext": action} if action else call.options
    if not handlers:
        raise illegal("You must specify at least one of the following events: onNext, onComplete, onError")
    on_next, on_complete, on_error = map(handlers.get, ("onNext", "onComplete", "onError"))
    failed = False

    def on_item(value: Value, item: Item) -> None:
        nonlocal failed
        if failed:
            call.drops[item] = "`onNext` had failed on an earlier item"
        elif on_next:
            try:
                on_next.invoke(value)
            except ScriptError as error:
                if not on_error or isinstance(error, AbortError):
                    raise
                failed = True
                on_error.invoke(exception_value(error))

    def on_close() -> None:
        if on_complete and not failed:
            on_complete.invoke(*[None] * on_complete.arity)

    call.read(on_item, on_close)


@operator(
    "dump",
    "[format: Closure]",
    returns="same",
    order="kept",
    options=(
        Option("tag", "String", "The name by which `-dump-channels` chooses this channel."),
        Option("pretty", "Boolean", "Print lists, maps and files as indented JSON."),
    ),
    example=Example(["channel.of('otter', 'heron')"], "dump(tag: 'animals')", "otter\nheron"),
)
def dump(call: Call, format: Closure | None = None) -> Channel:
    """Print each item, but only when the run has `-dump-channels`.

    It can stay in a finished pipeline. With `-dump-channels animals`, the example also prints
    `[DUMP: animals] 'otter'` and `[DUMP: animals] 'heron'`.
    """
    if not _is_dumped(call):
        return _printing(call, None)
    marker = f"DUMP: {tag}" if (tag := call.options.get("tag")) else "DUMP"
    describe = format.invoke if format else _pretty if call.options.get("pretty") else inspect
    return _printing(call, lambda value: f"[{marker}] {show(describe(value))}\n")


def _printing(call: Call, text_of: Callable[[Value], str] | None) -> Channel:
    out = call.like_source()
    emit, write = out.emit, ambient().write

    def on_item(value: Value, item: Item) -> None:
        if text_of:
            write(text_of(value))
        emit(value, item)

    call.read(on_item, out.close)
    return out.channel


def _is_dumped(call: Call) -> bool:
    chosen = call.graph.trace.info.config.get("dumpChannels")
    patterns = map(show, as_list(chosen)) if is_collection(chosen) else ()
    tag = call.options.get("tag", "")
    return any(re.fullmatch(".*".join(map(re.escape, pattern.split("*"))), tag) for pattern in patterns)


def _pretty(value: Value) -> Value:
    if not (is_collection(value) or isinstance(value, (dict, FilePath))):
        return inspect(value)
    json = find_class("JsonOutput")
    return call_method(json, "prettyPrint", [call_method(json, "toJson", [with_files(value, show)])])
