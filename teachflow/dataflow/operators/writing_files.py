"""The `collectFile` operator."""

from __future__ import annotations

import os
import re
import shutil
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import IO

from teachflow.dataflow.call import Call
from teachflow.dataflow.definition import Example, operator
from teachflow.dataflow.hash_order import hash_rank
from teachflow.dataflow.sorting import groovy_sorted
from teachflow.dataflow.structure import Channel
from teachflow.dataflow.task_record import Publication
from teachflow.dataflow.trace import Item
from teachflow.support.named_tuples import NamedTuple
from teachflow.values import Closure, FilePath, Value, ambient, as_list, as_path, is_list, java_name, show
from teachflow.values.model.errors import FAULTS, illegal, translated
from teachflow.values.ops.named_arguments import Option
from teachflow.values.splitters.output_cache import (
    cached_files,
    fingerprint,
    record_files,
)

_UNUSED = "Accepted, but it has no effect on the result."


class _Entry(NamedTuple):
    content: Value
    item: Item


@operator(
    "collectFile",
    "[entry: Closure]",
    returns="queue",
    order="none",
    options=(
        Option("name", "Object", "The file's name. With a folder in it, it also says where the file goes."),
        Option("storeDir", "Path | File | String", "The folder for the files. The default is under `work`."),
        Option("newLine", "Boolean", "Add a newline after each entry."),
        Option(
            "sort",
            "Boolean | 'none' | 'true' | 'natural' | 'index' | 'hash' | 'deep' | Closure",
            "The order of entries: `true` is natural order, `false` or `'index'` is order of arrival, and a "
            "closure gives a key. The default, `'hash'`, looks random.",
        ),
        Option(
            "seed", "Object", "What each file starts with: text, a file, or a map or closure of its name."
        ),
        Option("skip", "Integer", "How many lines to drop from the top of each entry."),
        Option("keepHeader", "Boolean", "Keep the first entry's skipped lines. `skip` is then 1 by default."),
        Option("cache", "Boolean | String", "With `false`, write the files again under `-resume`."),
        Option("tempDir", "Path | File | String", _UNUSED),
        Option("sliceMaxSize", "Integer", _UNUSED),
        Option("sliceMaxItems", "Integer", _UNUSED),
        Option("deleteTempFilesOnClose", "Boolean", _UNUSED),
    ),
    example=Example(
        ["channel.of('oak', 'ash', 'elm')"],
        "collectFile(name: 'trees.txt', newLine: true, sort: true)",
        "trees.txt: [ash, elm, oak]",
        then='.view { file -> "${file.name}: ${file.readLines()}" }',
    ),
)
def collect_file(call: Call, entry: Closure | None = None) -> Channel:
    """Write the items into one or more files, and emit those files.

    An entry is text or a file. A `[name, entry]` pair, from the channel or the closure, goes to the file of
    that name. By default entries are not in order of arrival, and nothing separates them.
    """
    collector = _Collector(call)
    call.read(
        lambda value, item: collector.add(entry.invoke(value) if entry else value, item), collector.finish
    )
    return collector.out.channel


class _Collector:
    def __init__(self, call: Call) -> None:
        self.call = call
        self.options = options = call.options
        self.skip = options.get("skip", 1 if options.get("keepHeader") else 0)
        where = "check operator `collectFile`"
        if options.get("keepHeader") and "seed" in options:
            raise illegal(f"Parameter `keepHeader` and `seed` conflict -- {where}")
        if options.get("keepHeader") and self.skip < 1:
            raise illegal(
                f"Parameter `skip` must be greater than zero when `keepHeader` is specified -- {where}"
            )
        self.name = show(options.get("name") or "")
        self.store_dir: FilePath | None = None
        if "/" in self.name:
            path = as_path(self.name).absolute()
            self.name, self.store_dir = path.name, path.parent
        if options.get("storeDir"):
            self.store_dir = as_path(options["storeDir"]).absolute()
        self.sort = options.get("sort", "hash")
        self.unsorted = self.sort in (False, "none")
        if self.unsorted or self.sort == "index":
            call.order_matters()
        self.files: dict[str, list[_Entry]] = {}
        self.out = call.queue(ordered=not self.unsorted)

    def add(self, value: Value, item: Item) -> None:
        if value is None:
            self.call.drops[item] = "its entry is null"
            return
        if is_list(value) and len(value) > 1:
            name, *contents = as_list(value)
        elif isinstance(value, FilePath):
            name, contents = self.name or value.name, [value]
        else:
            self.name = self.name or "collect-file.data"
            name, contents = self.name, [value]
        entries = self.files.setdefault(show(name), [])
        entries += [_Entry(self.checked(content), item) for content in contents]

    def checked(self, content: Value) -> Value:
        if not isinstance(content, (str, FilePath)):
            message = f"Not a valid file collector argument [{java_name(content)}]: {show(content)}"
            raise self.call.bad_item(message, content, 'An entry is a file or text, such as `"${x}"`.')
        return content if isinstance(content, str) else content.fetched()

    def finish(self) -> None:
        names = sorted(self.files)
        if self.unsorted:
            names = self.call.graph.scheduler.order.arrange(names)
        try:
            files = self.saved({name: self.in_order(self.files[name]) for name in names})
        except FAULTS as fault:
            raise translated(fault) from None
        trace = self.call.graph.trace
        for name, file in zip(names, files, strict=True):
            if self.store_dir:  # the item that is about to be emitted
                path, item = Path(file), len(trace.values)
                trace.published.append(
                    Publication(path, path, "copy", self.call.node, None, item, self.call.span)
                )
            self.out.emit(file, tuple(dict.fromkeys(entry.item for entry in self.files[name])))
        self.files.clear()
        self.out.close()

    def in_order(self, entries: list[_Entry]) -> list[Value]:
        contents = [entry.content for entry in entries]
        if self.unsorted or self.sort == "index":
            return contents
        if self.sort in ("hash", "deep"):
            if self.sort == "hash" and sum(isinstance(content, FilePath) for content in contents) > 1:
                self.call.details.order_sensitive = True  # a file's hash changes with its path and time
            return sorted(contents, key=lambda content: hash_rank(content, deep=self.sort == "deep"))
        return groovy_sorted(self.call, contents, self.sort)

    def saved(self, files: dict[str, list[Value]]) -> list[FilePath]:
        """Write the files, unless this session already has, so that tasks which read them stay cached."""
        info = self.call.graph.trace.info
        seeds = {name: self.seed_for(name) for name in files}
        key = fingerprint(self.identity(files, seeds))
        work_dir = ambient().launch_dir / info.work_dir
        cache_file = work_dir / "collect-file" / key
        folder = self.store_dir or FilePath(work_dir / "tmp" / key[:2] / key[2:])
        if not files or (paths := cached_files(cache_file)) is None:
            paths = [folder.resolve(name) for name in files]
            if files or self.store_dir:
                os.makedirs(folder, exist_ok=True)
            for path, name in zip(paths, files, strict=True):
                with ambient().safekeeper.replacing(Path(path)) as draft, draft.open("wb") as sink:
                    self.write(sink, seeds[name], files[name])
            record_files(cache_file, paths)
        return paths

    def identity(self, files: dict[str, list[Value]], seeds: dict[str, Value]) -> Iterator[Value]:
        cached = not self.unsorted and show(self.options.get("cache")) != "false"
        yield self.call.graph.trace.info.session if cached else os.urandom(16).hex()
        yield [self.store_dir, self.skip, self.options.get("newLine"), self.options.get("keepHeader")]
        for name, contents in files.items():
            yield from ([name], seeds[name], *contents)

    def seed_for(self, name: str) -> Value:
        seed = self.options.get("seed")
        seed = seed.invoke(name) if isinstance(seed, Closure) else seed
        seed = (seed.get(name) or seed) if isinstance(seed, dict) else seed
        return self.checked(seed) if seed else None

    def write(self, sink: IO[bytes], seed: Value, contents: list[Value]) -> None:
        end = b"\n" if self.options.get("newLine") else b""
        if seed:
            with _opened(seed) as source:
                shutil.copyfileobj(source, sink)
            sink.write(end)
        for index, content in enumerate(contents):
            self.call.graph.scheduler.cancel.check()
            with _opened(content) as source:
                header = _first_lines(source, self.skip)
                if header and index == 0 and self.options.get("keepHeader"):
                    sink.write(header + end)
                shutil.copyfileobj(source, sink)
            sink.write(end)


def _opened(content: str | FilePath) -> IO[bytes]:
    return BytesIO(content.encode("utf-8", "replace")) if isinstance(content, str) else open(content, "rb")


def _first_lines(source: IO[bytes], count: int) -> bytes:
    """Read that many lines, which may end in LF, CRLF or CR."""
    lines: list[bytes] = []
    while len(lines) < count and (read := source.readline()):
        lines += re.findall(rb"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+", read)
    if unread := sum(map(len, lines[count:])):
        source.seek(-unread, os.SEEK_CUR)
    return b"".join(lines[:count])
