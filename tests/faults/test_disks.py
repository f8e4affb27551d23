"""A disk that takes no more, and a folder that takes nothing. A limit on file size stands for the first."""

import os
import re
import subprocess
from contextlib import contextmanager

import pytest
from support.faults import BOUND_BY_PERMISSIONS, assert_no_fault_of_ours, process
from support.kernel import started_kernel
from support.lessons import LESSONS, set_out

pytestmark = pytest.mark.xdist_group("faults-disks")

LONG = "a" * 50_000
EXERCISE = "%%exercise hello_route\nchannel.of(1)"


@pytest.fixture(scope="module")
def kernel(tmp_path_factory):
    [lesson] = [each for each in LESSONS if each.name.endswith("hello_channels")]
    folder = set_out(lesson, tmp_path_factory.mktemp("disk")).parent
    # Under a limit on file size, Python 3.11 would leave cut-off .pyc files.
    with started_kernel(folder, through=BOUND_BY_PERMISSIONS, PYTHONDONTWRITEBYTECODE="1") as started:
        started.run("%%python\nimport resource\nget_ipython().history_manager.enabled = False")
        started.run(f"%lesson {lesson.name}")
        started.run(EXERCISE)
        started.run(process("head -c 50000 /dev/zero > made", "path 'made'", "storeDir 'store'", "make"))
        started.run("%%workflow\nmake(1)")
        yield started


@contextmanager
def with_room_for(kernel, size):
    change = "%%python\nresource.setrlimit(resource.RLIMIT_FSIZE, ({}, resource.RLIM_INFINITY))"
    kernel.run(change.format(size))
    try:
        yield
    finally:
        kernel.run(change.format("resource.RLIM_INFINITY"))


@contextmanager
def read_only(folder):
    subprocess.run(["chmod", "-R", "a-w", folder], check=True)
    try:
        yield
    finally:
        subprocess.run(["chmod", "-R", "u+w", folder], check=True)


def contents_of(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def said_by(kernel, cell):
    reply = kernel.attempt(cell)
    assert_no_fault_of_ours(reply)
    return reply.error + reply.shown


@pytest.mark.parametrize(
    "cell",
    [
        process("yes | head -c 50000", directives="errorStrategy 'retry'") + "workflow { P(1) }",
        process(f"# {LONG}") + "workflow { P(1) }",
        f"file('long.txt').text = '{LONG}'",
        f"channel.of('{LONG}').collectFile(name: 'all.txt')",
    ],
    ids=["output", "script", "text", "collectFile"],
)
def test_a_full_disk_is_named(kernel, cell):
    with with_room_for(kernel, 20_000):
        assert "File too large" in said_by(kernel, cell)
    assert kernel.attempt(cell).status == "ok"


def test_a_copy_that_does_not_fit_leaves_nothing_under_its_name(kernel):
    directives = "storeDir 'store'\npublishDir 'copies', mode: 'copy'"
    with with_room_for(kernel, 20_000):
        said = said_by(kernel, process("false", "path 'made'", directives) + "workflow { P(1) }")
    assert "Failed to publish file" in said
    assert os.listdir(kernel.folder / "copies") == []


def test_writefile_keeps_the_old_text_when_the_new_does_not_fit(kernel):
    kernel.run("%%writefile notes/mine.txt\nmine")
    with with_room_for(kernel, 20_000):
        assert "mine.txt: File too large" in said_by(kernel, f"%%writefile notes/mine.txt\n{LONG}")
    assert [path.read_text() for path in (kernel.folder / "notes").iterdir()] == ["mine\n"]


def test_an_export_that_does_not_fit_keeps_the_earlier_one(kernel):
    kernel.run("%%workflow\nprintln 'short'")
    kernel.run("%export project")
    before = contents_of(kernel.folder / "project")
    kernel.run(f"%%workflow\nprintln '{LONG}'")
    with with_room_for(kernel, 20_000):
        assert "File too large" in said_by(kernel, "%export project --force")
    assert contents_of(kernel.folder / "project") == before


def test_progress_is_kept_when_it_cannot_be_saved(kernel):
    progress = kernel.folder.parent / "progress.json"
    before = progress.read_bytes()
    with read_only(kernel.folder.parent):
        assert "Your answers are not saved" in said_by(kernel, EXERCISE)
    with with_room_for(kernel, len(before) - 1):
        assert "File too large" in said_by(kernel, "%progress export mine")
        assert "File too large" in said_by(kernel, EXERCISE)
    assert progress.read_bytes() == before
    assert not list(progress.parent.glob("mine*"))


@pytest.mark.parametrize(
    "cell", ["make(1)", "%%workflow\nmake(1)", "%%writefile data/sightings.csv\nx", "%export elsewhere"]
)
def test_a_read_only_folder_is_named(kernel, cell):
    with read_only(kernel.folder):
        said = said_by(kernel, cell)
    assert "Permission denied" in said
    assert str(kernel.folder) in said


@pytest.mark.parametrize(
    ("cell", "path"), [("%progress export full", "full.answers.json"), ("!teachflow init course", "course/")]
)
def test_a_full_disk_names_the_file_of_the_course(kernel, cell, path):
    with with_room_for(kernel, 10):
        reply = kernel.attempt(cell)
    assert re.search(f"File too large: .*{path}", reply.error + reply.stdout + reply.stderr)
