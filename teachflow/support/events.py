"""What a run did to keep someone's own files, for the coach to explain."""

from collections.abc import Sequence
from pathlib import Path

from teachflow.support.named_tuples import NamedTuple


class FileSetAside(NamedTuple):
    """A result took the place of a file or folder that no run wrote as it then stood."""

    original: Path
    kept_at: Path
    files: Sequence[Path]  # those that were kept, by where they were


class FileNotMoved(NamedTuple):
    """An output that no task made was copied instead."""

    original: Path
    target: Path
