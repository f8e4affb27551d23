"""A channel is stale once any file that it was built from has changed."""

import os
import shutil

import pytest
from support.notebooks import Cells
from support.running import write_files

SHEETS = {f"sheets/{number:02}.csv": "1" for number in range(12)}


def task(script, given=""):
    return (
        f"process P {{\n{given and 'input: path f'}\noutput: stdout\nscript: {script}\n}}\nmade = P({given})"
    )


@pytest.mark.parametrize(
    ("files", "code"),
    [
        ({"m.nf": "def size() { 1 }"}, "include { size } from './m.nf'\nmade = channel.of(size())"),
        ({"nextflow.config": "params.n = 1"}, "made = channel.of(params.n)"),
        ({"nextflow.config": "includeConfig 'a.config'", "a.config": "env.N = 1"}, task("'echo $N'")),
        (SHEETS, "made = channel.fromPath('sheets/*.csv').splitCsv().flatten().max()"),
        ({"sheet.csv": "1"}, "made = channel.fromList(file('sheet.csv').splitCsv()[0])"),
        ({"a.json": "[1]"}, "made = channel.fromPath('a.json').splitJson()"),
        ({"a.txt": "1"}, "made = channel.of(file('a.txt').text)"),
        ({"a.txt": "1"}, task("'cat a.txt'", "file('a.txt')")),
        ({"ref/a.txt": "1"}, task("'cat ref/a.txt'", "file('ref')")),
        ({"bin/tool": '#!/bin/sh\n. "${0%/*}/helper"', "bin/helper": "echo 1"}, task("'tool'")),
        ({"templates/t.sh": "echo 1"}, task("template 't.sh'")),
    ],
)
def test_a_file_counts_once_its_text_changes(tmp_path, files, code):
    write_files(tmp_path, files)
    cells = Cells(
        tmp_path, code, "other = channel.of(0)", "other.count()\nmade.view { it.toString().trim() }"
    )
    assert cells.at(2).lines == ["1"]
    name, text = list(files.items())[-1]
    os.utime(tmp_path / name, (1, 1))
    assert cells.stale() == {}
    (tmp_path / name).write_text(text.replace("1", "2"), encoding="utf-8")
    outcome = cells.at(2)
    assert (outcome.lines, outcome.ran_first) == (["2"], [f"made: `{name}` has changed"])


@pytest.mark.parametrize(
    "code",
    [
        "channel.fromPath('data/*.txt').count()",
        "channel.fromPath('**.txt').count()",
        "channel.of(files('data/*.txt').size())",
        "channel.of(file('data').listFiles().size())",
        "channel.of(file('data/b.txt').exists() ? 2 : 1)",
    ],
)
def test_a_new_file_counts(tmp_path, code):
    write_files(tmp_path, {"data/a.txt": ""})
    cells = Cells(tmp_path, f"n = {code}", "n.view()")
    assert cells.at(1).lines == ["1"]
    write_files(tmp_path, {"work/ab/c/other.txt": ""})
    assert cells.stale() == {}
    shutil.rmtree(tmp_path / "work")
    write_files(tmp_path, {"data/b.txt": ""})
    assert cells.at(1).lines == ["2"]


def test_files_are_made_again_once_their_task_folders_are_gone(cells):
    cells.run("%%process touch\noutput:\npath 'a'\nscript:\n'touch a'", "made = touch()")
    shutil.rmtree(cells.folder / "work")
    outcome = cells.run("made.view { each -> each.exists() }")
    assert (outcome.lines, outcome.ran_first) == (["true"], ["made: Its task folders were removed"])
