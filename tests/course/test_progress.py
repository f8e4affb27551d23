import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from teachflow.course.progress import VERSION, Progress, parse_progress
from teachflow.diagnostics import AbortError


def test_answers_outlast_the_object_that_saved_them(tmp_path):
    Progress(tmp_path).answer("q", "é wrong", right=False)
    Progress(tmp_path).answer("q", "right", right=True)
    entry = Progress(tmp_path).read().questions["q"]
    assert (entry.first, entry.latest, entry.right, entry.attempts) == ("é wrong", "right", True, 2)
    assert json.loads((tmp_path / "progress.json").read_bytes())["version"] == VERSION


def test_a_file_that_0_1_0_wrote_opens_whole_and_takes_more(tmp_path):
    stored = Path(__file__).with_name("stored") / "progress-0.1.0.json"
    before = json.loads(stored.read_bytes())
    progress = Progress(tmp_path)
    progress.path.write_bytes(stored.read_bytes())
    progress.attempt("new", "x = 1", passed=True)
    after = json.loads(progress.path.read_bytes())
    assert after["exercises"].pop("new")["code"] == "x = 1"
    assert after["questions"] == before["questions"]
    assert after["exercises"] == {name: each | {"code": ""} for name, each in before["exercises"].items()}


def test_the_code_that_passed_outlasts_a_later_failure(tmp_path):
    progress = Progress(tmp_path)
    for code, passed in (("first", True), ("second", True), ("broken", False)):
        progress.attempt("e", code, passed=passed)
    entry = progress.read().exercises["e"]
    assert (entry.code, entry.solved, entry.attempts) == ("second", True, 3)


def test_a_missed_question_stays_missed_until_the_review_clears_it(tmp_path):
    progress = Progress(tmp_path)
    progress.answer("q", 1, right=False)
    progress.answer("q", 2, right=True)
    assert progress.read().questions["q"].missed
    progress.answer("q", 2, right=True, reviewed=True)
    assert not progress.read().questions["q"].missed


def test_reading_leaves_nothing_behind(tmp_path):
    assert Progress(tmp_path).read().questions == {}
    assert not list(tmp_path.iterdir())


def test_several_writers_lose_no_answer(tmp_path):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda n: Progress(tmp_path).answer(f"q{n}", n, right=True), range(40)))
    assert len(Progress(tmp_path).read().questions) == 40


@pytest.mark.parametrize(
    "damage",
    [
        b"",
        b'{"version": 1, "quest',
        b"\xff\xfe\x00",
        b"[]",
        b'{"version": 1, "questions": {"q": {"attempts": "2"}}, "exercises": {}}',
    ],
)
def test_a_damaged_file_is_set_aside_and_reported(tmp_path, damage):
    for _ in range(2):
        (tmp_path / "progress.json").write_bytes(damage)
        progress = Progress(tmp_path)
        progress.answer("q", 1, right=True)
        assert "was damaged" in progress.warnings[0]
    assert [path.read_bytes() for path in tmp_path.glob("progress.damaged-*")] == [damage, damage]
    assert Progress(tmp_path).read().questions["q"].right


def test_a_file_from_a_newer_version_is_left_alone(tmp_path):
    newer = json.dumps({"version": VERSION + 1, "other": "shape"})
    (tmp_path / "progress.json").write_text(newer, encoding="utf-8")
    progress = Progress(tmp_path)
    progress.answer("q", 1, right=True)
    assert (tmp_path / "progress.json").read_text(encoding="utf-8") == newer
    with pytest.raises(AbortError, match="A newer teachflow"):
        progress.export("quiz")


def test_a_folder_that_cannot_be_written_is_reported(tmp_path):
    progress = Progress(tmp_path / "gone")
    progress.answer("q", 1, right=True)
    assert "not saved" in progress.warnings[0]


def test_export_replaces_only_an_earlier_export(tmp_path):
    progress = Progress(tmp_path)
    progress.export("ana")
    progress.answer("q", 1, right=True)
    assert parse_progress(progress.export("ana").read_bytes()).questions["q"].latest == 1
    (tmp_path / "mine.answers.json").write_text("notes", encoding="utf-8")
    with pytest.raises(AbortError, match="holds something else"):
        progress.export("mine")
