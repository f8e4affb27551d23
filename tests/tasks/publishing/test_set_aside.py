"""No route by which a run writes a file destroys one that no run wrote."""

import errno
import os
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from support.running import write_files
from support.waiting import in_background, wait_for

from teachflow.cells.reading.writefile import Written
from teachflow.coach.reviewing import review
from teachflow.support import written_files
from teachflow.support.events import FileSetAside
from teachflow.support.safekeeping import Safekeeper
from teachflow.tasks.publishing.publish import MODES


def making(directives, script="echo ${params.text} > a.txt", output="path 'a.txt'", workflow="P()"):
    process = f'process P {{\n{directives}\noutput:\n{output}\nscript:\n"{script}"\n}}'
    return f"params.text = 'made'\n{process}\nworkflow {{\n{workflow}\n}}\n"


def publishing_a_folder(mode):
    script = "mkdir qc; echo ${params.text} | tee qc/a.txt > qc/b.txt"
    return making(f"publishDir 'out', mode: '{mode}'", script, "path 'qc'")


def kept(folder):
    home = folder / "set-aside"
    return {str(path.relative_to(home)): path.read_text() for path in home.rglob("*") if path.is_file()}


OUTPUT = making("", workflow="main:\nmade = P()\npublish:\nfiles = made") + "output { files { %s } }"
ROUTES = {
    **{mode: (making(f"publishDir 'results', mode: '{mode}'"), "a.txt") for mode in MODES},
    "output": (OUTPUT % "mode 'copy'", "a.txt"),
    "index": (OUTPUT % "index { path 'all.csv' }", "all.csv"),
    "storeDir": (making("storeDir 'results'", "touch a.txt b.txt", "path 'a.txt'\npath 'b.txt'"), "a.txt"),
    "collectFile": ("channel.of('made').collectFile(name: 'results/a.txt')", "a.txt"),
    "splitText": ("channel.of('made').splitText(file: file('results/a.txt'))", "a.1.txt"),
    "copyTo": (making("", workflow="P().subscribe { f -> f.copyTo('results') }"), "a.txt"),
    "moveTo": (making("", workflow="P().subscribe { f -> f.moveTo('results') }"), "a.txt"),
}


@pytest.mark.parametrize("route", ROUTES)
def test_each_route_keeps_an_own_file_but_not_its_own_result(run, tmp_path, route):
    script, name = ROUTES[route]
    result = run(script, files={f"results/{name}": "mine"})
    assert result.error is None
    assert (tmp_path / "results" / name).read_text() != "mine"
    [event] = result.trace.events(FileSetAside)
    assert event.kept_at == tmp_path / "set-aside/1/results" / name
    assert not run(script, "--text", "again").trace.events(FileSetAside)
    assert kept(tmp_path) == {f"1/results/{name}": "mine"}


@pytest.mark.parametrize("mode", MODES)
def test_only_what_was_edited_or_added_is_kept(run, tmp_path, mode):
    run(publishing_a_folder(mode))
    write_files(tmp_path / "out/qc", {"a.txt": "edited", "notes/mine.txt": "added"})
    run(publishing_a_folder(mode), "--text", "again")
    assert sorted(os.listdir(tmp_path / "out/qc")) == ["a.txt", "b.txt"]
    assert kept(tmp_path) == {"1/out/qc/a.txt": "edited", "1/out/qc/notes/mine.txt": "added"}


def test_the_same_file_is_kept_once_and_each_other_version_too(run, tmp_path):
    for text in ("one", "one", "two", "one"):
        assert run(ROUTES["copy"][0], files={"results/a.txt": text}).trace.events(FileSetAside)
    assert kept(tmp_path) == {"1/results/a.txt": "one", "2/results/a.txt": "two"}


def test_a_file_replaced_by_its_double_is_kept_only_when_it_would_be_lost(run, tmp_path):
    run(ROUTES["copy"][0], files={"results/a.txt": "made\n"})
    assert kept(tmp_path) == {}
    run(ROUTES["copy"][0], "--text", "again")
    assert kept(tmp_path) == {"1/results/a.txt": "made\n"}


@pytest.mark.parametrize("mode", ["symlink", "copy"])
@pytest.mark.parametrize("removed", [[".nextflow"], ["work"], [".nextflow", "work"]])
def test_starting_afresh_keeps_nothing(run, tmp_path, mode, removed):
    run(publishing_a_folder(mode))
    for name in removed:
        shutil.rmtree(tmp_path / name)
    assert run(publishing_a_folder(mode)).error is None
    assert kept(tmp_path) == {}


def test_looking_at_a_result_in_jupyter_is_no_edit(run, tmp_path):
    run(publishing_a_folder("copy"))
    run(publishing_a_folder("copy"), files={"out/qc/.ipynb_checkpoints/a-checkpoint.txt": "made\n"})
    assert kept(tmp_path) == {}


def test_an_interrupted_run_still_says_what_it_kept(tmp_path):
    script = making("publishDir '.'", workflow="P()\nchannel.interval('1s')")
    with in_background(script, tmp_path, files={"a.txt": "mine"}) as result:
        wait_for(lambda: result.trace.published)
        result.cancel.cancel()
    assert [note.code for note in review(result.run)] == ["set-aside"]


def test_an_own_link_is_kept_as_a_link(run, tmp_path):
    write_files(tmp_path, {"raw/a.txt": "mine", "out/other": ""})
    (tmp_path / "out/qc").symlink_to("../raw")
    run(publishing_a_folder("copy"))
    assert (tmp_path / "set-aside/1/out/qc").readlink() == tmp_path / "raw"
    assert (tmp_path / "raw/a.txt").read_text() == "mine"


def test_a_file_on_another_disk_is_copied_into_the_launch_folder(tmp_path, monkeypatch):
    def refuse(*_):
        raise OSError(errno.EXDEV, "Invalid cross-device link")

    monkeypatch.setattr(os, "link", refuse)
    write_files(tmp_path, {"far/a.txt": "mine", "project/main.nf": ""})
    with Safekeeper(tmp_path / "project", print).replacing(tmp_path / "far/a.txt") as draft:
        draft.write_text("made")
    assert kept(tmp_path / "project") == {f"1{tmp_path}/far/a.txt": "mine"}


def test_what_cannot_be_kept_is_not_replaced(run, tmp_path):
    result = run(ROUTES["copy"][0], files={"results/a.txt": "mine", "set-aside": "in the way"})
    assert result.error.diagnostic.code == "publish-failed"
    assert [path.read_text() for path in (tmp_path / "results").iterdir()] == ["mine"]


@pytest.mark.parametrize("directives", ["storeDir 'out'", "scratch true\nstageOutMode 'move'"])
def test_no_move_empties_an_input_folder(run, tmp_path, directives):
    script = making(f"{directives}\ninput:\npath folder", "true", "path 'data/a.txt'", "P(file('data'))")
    assert run(script, files={"data/a.txt": "mine"}).error is None
    assert (tmp_path / "data/a.txt").read_text() == "mine"


def test_parallel_runs_know_each_others_results(tmp_path, monkeypatch):
    def write_often(number):
        safekeeper = Safekeeper(tmp_path, print)
        for round in range(20):
            with safekeeper.replacing(tmp_path / "out") as draft:
                write_files(draft, {"a.txt": f"{number} {round}"})

    monkeypatch.setattr(written_files, "_SPARE_LINES", 10)
    write_files(tmp_path, {"out/a.txt": "mine"})
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(write_often, range(4)))
    assert kept(tmp_path) == {"1/out/a.txt": "mine"}
    assert len((tmp_path / ".nextflow/written.jsonl").read_bytes().splitlines()) < 20


@pytest.mark.parametrize("mode", ["symlink", "link"])
@pytest.mark.parametrize(("appends", "text"), [(False, "mine\n"), (True, "made\nmine\n")])
def test_writefile_leaves_the_cache_alone(run, tmp_path, mode, appends, text):
    [task] = run(publishing_a_folder(mode)).trace.tasks
    Written(tmp_path / "out/qc/a.txt", "mine\n", appends).save()
    assert (tmp_path / "out/qc/a.txt").read_text() == text
    assert (task.work_dir / "qc/a.txt").read_text() == "made\n"
