"""Gives each workflow output a node that publishes items as they arrive."""

from __future__ import annotations

import os
from collections.abc import Mapping
from functools import partial
from pathlib import Path

from teachflow.dataflow import Channel, Item, Publication
from teachflow.dataflow.events import FileNotPublished, NoOutputBlock
from teachflow.diagnostics import AbortError, ScriptError, Span, did_you_mean
from teachflow.interpreter.scope import Scope
from teachflow.interpreter.workflow.context import WorkflowContext
from teachflow.interpreter.workflow.outputs.destinations import Destination, Destinations
from teachflow.interpreter.workflow.outputs.directives import Directives, read_directives
from teachflow.interpreter.workflow.outputs.formats import index_text, json_text, summary
from teachflow.syntax.declarations import OutputBlock, OutputDef
from teachflow.tasks.publishing.publish import publish, publish_mode
from teachflow.values import FilePath, Value, ambient, as_list, is_collection, show, truthy
from teachflow.values.model.error_details import BadValue


def wire_outputs(
    context: WorkflowContext,
    block: OutputBlock | None,
    published: Mapping[str, tuple[Value, Span]],
    scope: Scope,
) -> None:
    if block is None:  # Nextflow then publishes nothing, and says nothing
        for name, (_, span) in published.items():
            context.graph.trace.record(NoOutputBlock(name), span)
        return
    declared = _declared(block, published)
    outputs = {}
    for name, (value, span) in published.items():
        directives = read_directives(declared[name], context.config.setting("workflow.output", {}), scope)
        if truthy(directives.values.get("enabled", True)):
            channel = value if isinstance(value, Channel) else context.graph.constant(value, span)
            outputs[name] = _Output(context, declared[name], directives, channel)
    context.on_success.append(partial(_print_outputs, context, outputs))


def _declared(block: OutputBlock, published: Mapping[str, tuple[Value, Span]]) -> dict[str, OutputDef]:
    declared: dict[str, OutputDef] = {}

    def mismatch(name: str, what: str, span: Span, others: Mapping[str, object]) -> AbortError:
        hint = did_you_mean(name, others)
        return AbortError("output-mismatch", f"Workflow output '{name}' {what}", span, hint, name=name)

    for output in block.outputs:
        if output.name in declared:
            raise mismatch(
                output.name, "is declared more than once in the workflow output block", output.span, {}
            )
        if output.name not in published:
            what = "was declared in the output block but not assigned in the workflow"
            raise mismatch(output.name, what, output.span, published)
        declared[output.name] = output
    for name, (_, span) in published.items():
        if name not in declared:
            raise mismatch(
                name, "was assigned in the workflow but not declared in the output block", span, {}
            )
    return declared


def _print_outputs(context: WorkflowContext, outputs: Mapping[str, _Output]) -> None:
    if fault := next((output.fault for output in outputs.values() if output.fault), None):
        cause = fault.diagnostic.render("Cause:")
        context.events.log("error", f"Failed to invoke `workflow.onComplete` event handler\n\n{cause}")
        return
    values = {name: output.result for name, output in outputs.items()}
    style = context.config.setting("outputFormat", "text")
    if style == "none":
        return
    if style == "json":
        context.events.write(f"{json_text(values)}\n")
    elif list(values) == ["$out"]:
        context.events.write(f"{show(values['$out'])}\n")
    else:
        context.events.list_outputs(summary(values, context.graph.trace.info.output_dir))


class _Output:
    def __init__(
        self, context: WorkflowContext, definition: OutputDef, directives: Directives, channel: Channel
    ) -> None:
        info, options = context.graph.trace.info, directives.values
        self.result: Value = None  # what the summary shows: the items, or the index file
        self.fault: ScriptError | None = None  # Nextflow keeps it to the end, and still exits with 0
        self._context = context
        self._options = options
        self._spans = directives.spans
        self._is_value = channel.is_value
        self._items: list[Value] = []
        self._destinations = Destinations(definition.name, options["path"], info.work_dir, info.output_dir)
        try:
            self._mode = publish_mode(show(options.get("mode", "symlink")))
        except ScriptError as error:
            raise error.at(self._spans.get("mode")) from None
        self._node = context.graph.add_node("output", definition.name, definition.span)
        self._node.details.definition = definition
        context.graph.read(self._node, channel, self._on_item, self._on_close)

    def _on_item(self, value: Value, item: Item) -> None:
        if self.fault:
            return
        try:
            self._items.append(self._publish_all(value, self._destinations.for_item(value), item, set()))
        except ScriptError as error:
            if error.diagnostic.code != "publish-outside":
                raise
            self.fault, file = error, error.diagnostic.details_as(BadValue).value
            self._context.graph.trace.record(FileNotPublished(file, self._node, item), self._node.span)

    def _publish_all(self, value: Value, destination: Destination, item: Item, done: set[Path]) -> Value:
        """Publishes the files at any depth, and gives the value with their published paths."""
        if isinstance(value, dict):
            return {key: self._publish_all(part, destination, item, done) for key, part in value.items()}
        if is_collection(value):
            return [self._publish_all(part, destination, item, done) for part in as_list(value)]
        if not isinstance(value, FilePath):
            return value
        name = self._destinations.name_in_task(value)
        if name is None:
            self._context.graph.trace.record(FileNotPublished(value, self._node, item), self._node.span)
            return value
        target, source = destination(name), Path(value)
        if target is not None and source not in done:
            done.add(source)
            self._publish(source, target, item)
        return target and FilePath(target)

    def _publish(self, source: Path, target: Path, item: Item) -> None:
        context = self._context
        try:
            if context.config.policy.publishes:
                overwrite = self._options.get("overwrite", "standard")
                keep_times = truthy(self._options.get("copyAttributes"))
                publish(
                    source,
                    target,
                    self._mode,
                    overwrite,
                    context.graph.scheduler.cancel.check,
                    keep_times=keep_times,
                )
        except ScriptError as error:
            if not truthy(self._options.get("ignoreErrors")):
                raise
            context.events.warn(error.diagnostic.message)
            return
        span = self._spans.get("path", self._node.span)
        maker = context.tasks().live.maker_of(source)
        context.graph.trace.published.append(
            Publication(source, target, self._mode, self._node, maker, item, span)
        )

    def _on_close(self) -> None:
        self.result = next(iter(self._items), None) if self._is_value else self._items
        if self.fault or "index" not in self._spans:
            return
        index = self._options["index"]
        path = Path(os.path.normpath(self._context.graph.trace.info.output_dir / index["path"]))
        try:
            text = index_text(index, self._items, self.result)
        except ScriptError as error:
            raise error.at(self._spans["index"]) from None
        if self._context.config.policy.publishes:
            _write_whole(path, text)
            written = Publication(path, path, "copy", self._node, None, None, self._spans["index"])
            self._context.graph.trace.published.append(written)
        self.result = FilePath(path)


def _write_whole(path: Path, text: str) -> None:
    try:
        with ambient().safekeeper.replacing(path) as draft:
            draft.write_text(text, encoding="utf-8", errors="replace")
    except OSError as error:
        raise ScriptError(
            "publish-failed", f"Failed to write index file: {path} -- {error.strerror}"
        ) from None
