"""Values as text that is equal just when -resume takes the values to be the same."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Iterable

from teachflow.values import (
    Bag,
    FilePath,
    GroupKey,
    MapEntry,
    Range,
    Value,
    ValueSet,
    ambient,
    from_key,
    inspect,
    type_name,
)

BY_NAME = "name"  # not one of Nextflow's modes: files count by their names alone
_CHUNK = 1 << 20


def canonical(value: Value, mode: str) -> str:
    """`mode` says how files count: 'standard', 'lenient', 'deep', 'sha256' or `BY_NAME`."""
    if isinstance(value, str):
        return repr(value)
    if isinstance(value, FilePath):
        return _file(value, mode)
    if isinstance(value, dict):
        return _unordered(canonical([from_key(key), item], mode) for key, item in value.items())
    if isinstance(value, Bag | ValueSet):
        return _unordered(canonical(item, mode) for item in value)
    if isinstance(value, list):
        return f"[{','.join(canonical(item, mode) for item in value)}]"
    if isinstance(value, MapEntry):
        return canonical([value.key, value.value], mode)
    if isinstance(value, GroupKey):
        return canonical(value.target, mode)
    exact = getattr(value, "amount", "")  # durations and sizes print rounded
    return f"{type_name(value)}:{value if isinstance(value, Range) else inspect(value)}{exact}"


def _unordered(parts: Iterable[str]) -> str:
    return f"{{{','.join(sorted(parts))}}}"


def _file(file: FilePath, mode: str) -> str:
    if mode == BY_NAME:
        return repr(file.name)
    place = file.absolute()
    path = place.uri
    try:
        if mode in ("deep", "sha256") and os.path.isfile(place):
            return repr((file.name, _content(os.fspath(place))))
        status = os.stat(place)
    except OSError:
        return repr((path,))
    return repr((path, status.st_size, None if mode == "lenient" else status.st_mtime_ns))


def _content(path: str) -> str:
    content = hashlib.sha256()
    with open(path, "rb") as file:
        while chunk := file.read(_CHUNK):
            content.update(chunk)
            ambient().checkpoint()
    return content.hexdigest()
