"""Files as students hand them in."""

import io
import json
import zipfile

from teachflow.course.progress import Answered, Attempted, SavedProgress

RIGHT = "%%exercise long_reads\nkept = lengths.filter { it >= 100 }"


def notebook(*texts, **cell_keys):
    """Every cell's saved output claims that it is solved."""
    saved = [{"output_type": "display_data", "data": {"text/plain": "Solved."}, "metadata": {}}]
    cell = {"cell_type": "code", "outputs": saved, "metadata": {}, **cell_keys}
    cells = [{**cell, "source": text.splitlines(True)} for text in texts]
    return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 5}).encode()


def answers(code=None, **given):
    """Each question's first and latest answer. The file claims that all are right."""
    questions = {name: Answered(each[0], each[-1], len(each), right=True) for name, each in given.items()}
    exercises = {name: Attempted(1, solved=True, code=text) for name, text in (code or {}).items()}
    return SavedProgress(questions, exercises).to_json()


def zipped(files, method=zipfile.ZIP_DEFLATED):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return stream.getvalue()


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder
