"""Files that operators write survive -resume untouched, and watched files are noticed."""

import pytest
from support.running import run_script

READER = """
process READ {
    input:
    path doc
    output:
    stdout
    script:
    "cat ${doc}"
}
workflow { READ(channel.fromPath('in.txt').%s).view() }
"""
STEPS = ["splitText(by: 2, file: true)", "collectFile(name: 'x')", "collectFile(name: 'x', storeDir: 'out')"]


def statuses(step, folder, *flags, files=None):
    result = run_script(READER % step, folder, *flags, files=files)
    assert result.error is None, result.error.render()
    assert result.stdout.strip() == (folder / "in.txt").read_text(encoding="utf-8").strip()
    return [task.status for task in result.trace.tasks]


@pytest.mark.parametrize("step", STEPS)
def test_tasks_downstream_stay_cached_until_the_input_changes(step, tmp_path):
    assert statuses(step, tmp_path, files={"in.txt": "a\nb\n"}) == ["completed"]
    assert statuses(step, tmp_path, "-resume") == ["cached"]
    assert statuses(step, tmp_path, "-resume", files={"in.txt": "a\nbb\n"}) == ["completed"]


def test_a_stored_file_that_was_edited_is_written_again(tmp_path):
    statuses(STEPS[2], tmp_path, files={"in.txt": "a\n"})
    assert statuses(STEPS[2], tmp_path, "-resume", files={"out/x": "edited\n"}) == ["completed"]


def test_without_the_cache_the_file_is_new_each_time(tmp_path):
    statuses("collectFile(cache: false)", tmp_path, files={"in.txt": "a\n"})
    assert statuses("collectFile(cache: false)", tmp_path, "-resume") == ["completed"]


def test_a_failed_collection_leaves_the_stored_file_as_it_was(tmp_path):
    script = "channel.of('new', file('absent')).collectFile(name: 'out/x', sort: 'index')"
    result = run_script(script, tmp_path, files={"out/x": "old"})
    assert result.error.diagnostic.code == "no-such-file"
    assert [file.read_text(encoding="utf-8") for file in (tmp_path / "out").iterdir()] == ["old"]


def test_only_the_chosen_events_are_watched(tmp_path, monkeypatch):
    monkeypatch.setenv("NXF_DIRWATCHER_INTERVAL", "10ms")
    script = """
    channel.watchPath('d', 'modify,delete').take(2).view { f -> f.name }
    channel.of(1).subscribe { _n ->
        file('d/created').text = 'x'
        file('d/modified').text = 'x'
        file('d/deleted').delete()
    }
    """
    files = dict.fromkeys(["d/modified", "d/deleted", "d/untouched"], "")
    assert run_script(script, tmp_path, files=files).lines == ["modified", "deleted"]
