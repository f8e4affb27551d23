import errno
import os

import pytest
from support.running import write_files

from teachflow.diagnostics import Cancelled, ScriptError
from teachflow.tasks.publishing.publish import MODES, publish


@pytest.fixture(autouse=True)
def launch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def task(tmp_path):
    folder = tmp_path / "work" / "ab" / ("c" * 30)
    write_files(folder, {"a.txt": "new", "tree/leaf": "leaf"})
    return folder


@pytest.fixture
def results(tmp_path):
    (tmp_path / "results").mkdir()
    return tmp_path / "results"


@pytest.mark.parametrize("mode", MODES)
def test_each_mode_replaces_files_and_folders(task, results, mode):
    write_files(results, {"a.txt/was-a-folder": "", "tree/stale": ""})
    for name in ("a.txt", "tree"):
        assert publish(task / name, results / name, mode)
    assert (results / "a.txt").read_text() == "new"
    assert os.listdir(results / "tree") == ["leaf"]
    assert sorted(os.listdir(results)) == ["a.txt", "tree"]
    assert (results / "a.txt").is_symlink() == (mode in ("symlink", "rellink"))
    assert (task / "a.txt").exists() == (mode != "move")


def test_only_copy_no_follow_keeps_a_link(task, results):
    (task / "link").symlink_to(task / "a.txt")
    publish(task / "link", results / "followed", "copy")
    publish(task / "link", results / "kept", "copyNoFollow")
    assert ((results / "followed").is_symlink(), (results / "kept").is_symlink()) == (False, True)


@pytest.mark.parametrize(
    ("overwrite", "left"), [(False, "old"), ("lenient", "old"), ("standard", "new"), ("deep", "new")]
)
def test_overwrite_rules_with_a_file_of_the_same_size(task, results, overwrite, left):
    (results / "a.txt").write_text("old")
    os.utime(results / "a.txt", (0, 0))
    publish(task / "a.txt", results / "a.txt", "copy", overwrite)
    assert (results / "a.txt").read_text() == left


def test_an_abandoned_copy_leaves_the_old_file_and_nothing_else(task, results):
    (task / "big").write_bytes(bytes(3 << 20))
    (results / "big").write_text("old")
    seen = []

    def checkpoint():
        seen.append((results / "big").read_text())
        if len(seen) == 3:
            raise Cancelled

    with pytest.raises(Cancelled):
        publish(task / "big", results / "big", "copy", True, checkpoint)
    assert seen == ["old"] * 3
    assert [path.read_text() for path in results.iterdir()] == ["old"]


@pytest.mark.parametrize("mode", MODES)
def test_publishing_a_staged_input_onto_itself_keeps_it(task, results, mode):
    (results / "data").write_text("mine")
    (task / "data").symlink_to(results / "data")
    assert not publish(task / "data", results / "data", mode)
    assert (results / "data").read_text() == "mine"


@pytest.mark.parametrize("mode", MODES)
def test_a_target_that_holds_the_source_is_refused(task, tmp_path, mode):
    with pytest.raises(ScriptError, match="would delete the file that is being published"):
        publish(task / "a.txt", tmp_path / "work", mode)
    assert (task / "a.txt").read_text() == "new"


@pytest.mark.parametrize("first", ["symlink", "rellink"])
def test_nothing_is_written_through_an_earlier_link(task, results, first):
    publish(task / "tree", results / "tree", first)
    publish(task / "a.txt", results / "tree" / "leaf", "copy")
    publish(task / "a.txt", results / "tree" / "more", "copy")
    assert [(path.name, path.read_text()) for path in (task / "tree").iterdir()] == [("leaf", "leaf")]
    assert (results / "tree" / "leaf").read_text() == "new"


def test_a_results_folder_that_the_user_linked_elsewhere_is_followed(task, tmp_path, results):
    (tmp_path / "link").symlink_to(results)
    publish(task / "a.txt", tmp_path / "link" / "a.txt", "rellink")
    assert (results / "a.txt").read_text() == "new"


def test_a_move_to_another_disk(task, results, monkeypatch):
    real = os.replace

    def replace(source, target):
        if str(source).startswith(str(task)):
            raise OSError(errno.EXDEV, "Invalid cross-device link")
        real(source, target)

    monkeypatch.setattr(os, "replace", replace)
    publish(task / "tree", results / "tree", "move")
    assert (results / "tree" / "leaf").read_text() == "leaf"
    assert not (task / "tree").exists()


def test_publish_dir_records_who_made_each_file(run, tmp_path):
    result = run("""
        process P {
            publishDir 'results'
            output:
            path 'tree'
            path 'tree/leaf'
            script:
            'mkdir tree; touch tree/leaf'
        }
        workflow { P() }
    """)
    [task], [published] = result.trace.tasks, result.trace.published
    assert (published.target, published.task, published.item) == (
        tmp_path / "results/tree",
        task,
        task.outputs[0],
    )
    assert published.task is task


def test_a_failure_to_publish_stops_the_run_unless_told_otherwise(run):
    script = "process P { \npublishDir 'taken'%s\noutput:\npath 'a'\nscript:\n'touch a'\n}\nworkflow { P() }"
    assert run(script % "", files={"taken": "a file"}).error.diagnostic.code == "publish-failed"
    lenient = run(script % ", failOnError: false")
    assert lenient.error is None
    assert "Failed to publish file" in lenient.warnings[0]
