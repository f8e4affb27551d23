"""Saves the chunks of a split as numbered files, for `file: true`."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from pathlib import Path

from teachflow.support.named_tuples import NamedTuple
from teachflow.values.model.errors import FAULTS, translated
from teachflow.values.model.objects import Value
from teachflow.values.model.paths import FilePath
from teachflow.values.model.runtime_context import ambient
from teachflow.values.splitters.output_cache import (
    cached_files,
    fingerprint,
    record_files,
)
from teachflow.values.splitters.reading import encoding_named


class ChunkPlace(NamedTuple):
    work_dir: Path = Path("work")
    session: str = ""  # a resumed run has the same one, and so finds its chunks again
    mark: str = ""  # tells apart the chunks of a tuple's several elements


def write_chunks(
    chunks: Iterator[Iterable[str]], source: Value, options: dict[str, Value], place: ChunkPlace
) -> Iterator[FilePath]:
    settings = {name: value for name, value in options.items() if name != "each"}
    key = fingerprint([place.session, place.mark, source, settings])
    own_folder = ambient().launch_dir / place.work_dir / key[:2] / key[2:]
    cache_file = own_folder / ".chunks"
    try:
        if (files := cached_files(cache_file)) is not None:
            yield from files
            return
        own_folder.mkdir(parents=True, exist_ok=True)
        base = _base(own_folder, source, options["file"], place.mark)
        files = []
        for number, chunk in enumerate(chunks, 1):
            files.append(_write(base.parent / f"{base.stem}.{number}{base.suffix}", chunk, options))
            yield files[-1]
        record_files(cache_file, files)
    except FAULTS as fault:
        raise translated(fault) from None


def _base(own_folder: Path, source: Value, choice: Value, mark: str) -> Path:
    if isinstance(choice, str):
        return Path(FilePath(own_folder).resolve(choice + mark))
    name = source.name.removesuffix(".gz") if isinstance(source, FilePath) else f"chunk{mark}"
    if isinstance(choice, FilePath):
        return Path(choice, name) if os.path.isdir(choice) else Path(choice)
    return own_folder / name


def _write(path: Path, chunk: Iterable[str], options: dict[str, Value]) -> FilePath:
    import codecs
    import gzip

    packed = options.get("compress")
    target = FilePath(f"{path}.gz" if packed else path)
    with (
        ambient().safekeeper.replacing(Path(target)) as draft,
        draft.open("wb") as file,
        gzip.GzipFile("", "wb", 6, file, mtime=0) if packed else nullcontext(file) as sink,
    ):
        sink.writelines(codecs.iterencode(chunk, encoding_named(options.get("charset")), "replace"))
    return target
