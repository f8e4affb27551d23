"""Packs a learner's notebooks and quiz answers into one zip, laid out as `teachflow grade` reads a folder."""

from __future__ import annotations

import io
import re
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from teachflow.course.overview import copies_of, lessons_in
from teachflow.course.progress import HAND_IN_SUFFIX, Progress
from teachflow.diagnostics import AbortError


def hand_in(folder: Path, name: str) -> bytes:
    """Everything is in a folder of that name. Nothing is written to disk."""
    if re.search(r"[/\\.\0]", name) or not 0 < len(name) <= 100:
        raise AbortError("hand-in", "A name has 1 to 100 characters, with no dot or slash.")
    progress = Progress(folder)
    answers = progress.read().to_json()
    if progress.warnings:
        raise AbortError("progress", "\n".join(progress.warnings))
    packed = io.BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        archive.writestr(f"{name}/{name}{HAND_IN_SUFFIX}", answers)
        for lesson in lessons_in(folder):
            for notebook in copies_of(lesson, folder) if lesson.exercise_ids or lesson.question_ids else ():
                archive.write(notebook, f"{name}/{notebook.relative_to(folder).as_posix()}")
    return packed.getvalue()
