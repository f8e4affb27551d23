"""What a student's answer can reach. Every target is a file or socket that the test makes."""

import os
import pickle
import shutil
import socket
import sys

import pytest
from support.course import exercise_from, sample_course

from teachflow.course.course import Course
from teachflow.course.grading import answer_runner
from teachflow.course.grading.answer_runner import AnswerRunner
from teachflow.course.grading.outcome_json import from_json, to_json
from teachflow.course.marking.judge import Judge
from teachflow.course.marking.runs import LiveRuns
from teachflow.diagnostics import AbortError, Source
from teachflow.support.sandbox import Sandbox
from teachflow.support.subprocesses import run_command

needs_sandbox = pytest.mark.skipif(
    not (shutil.which("bwrap") or sys.platform == "darwin" or os.environ.get("CI")), reason="needs bubblewrap"
)

SAYS = 'solution = "said = 1"\nunseen = [{}]\nresults.channels = ["said"]'


@needs_sandbox
def test_an_answer_reaches_nothing_that_a_trusted_one_does(tmp_path, monkeypatch):
    course, home, other = sample_course(tmp_path), tmp_path / "home", tmp_path / "handins/ben.ipynb"
    for path in (home / "diary", other):
        path.parent.mkdir()
        path.write_text("private", encoding="utf-8")
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("INSTRUCTORS_OWN", "private")
    with socket.create_server(("127.0.0.1", 0)) as server:
        tries = {
            "home": f"cat {home}/diary",
            "hand-in": f"cat {other}",
            "lesson": f"cat {course.folder}/01_reads/exercises/long_reads.toml",
            "built-in": f"cat {Course.built_in().folder}/contents.md",
            "write": f"touch {tmp_path}/written",
            "variable": "printenv INSTRUCTORS_OWN",
            "network": f"(exec 3<>/dev/tcp/127.0.0.1/{server.getsockname()[1]})",
            "memory": "python3 -c 'import mmap; mmap.mmap(-1, 5 * 2**29, mmap.MAP_PRIVATE)'",  # never touched
            "own-folder": "touch mine && python3 -c pass",
        }
        script = "\n".join(
            f"if {command} >/dev/null 2>&1; then echo {name}; fi" for name, command in tries.items()
        )
        code = f"process P {{\noutput: stdout\nscript: '''\n{script}\n'''\n}}\nsaid = P()"

        def reached(runner):
            (outcome,) = runner.run(exercise_from(tmp_path, SAYS), code).on(0, 1)
            return outcome.results[0].items[0].split()

        assert reached(AnswerRunner.confined(course, [other.parent], 60)) == ["own-folder"]
        assert not (tmp_path / "written").exists()
        assert reached(AnswerRunner(None, 60)) == list(tries)


@needs_sandbox
def test_a_hidden_folder_inside_a_readable_one_is_out_of_reach(tmp_path):
    for name in ("open/a", "open/lessons/b", "open/lessons/python/c", "open/d.zip", "own/e"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(name[-1], encoding="utf-8")
    shown = tmp_path / "open"
    sandbox = Sandbox([shown, shown / "lessons/python"], [shown / "lessons", shown / "d.zip"])
    script = f"cd {shown}; cat a lessons/b lessons/python/c d.zip; touch new || touch lessons/new || echo no"
    command = sandbox.wrap(["sh", "-c", script], tmp_path / "own")
    assert run_command(command, tmp_path, seconds=60, most_bytes=100).output == b"acno\n"


def test_without_a_sandbox_nothing_runs(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(AbortError) as raised:
        AnswerRunner.confined(sample_course(tmp_path), [], 1)
    assert "--trusted" in raised.value.render()


def test_the_process_is_told_nothing_of_the_right_answer(tmp_path, monkeypatch):
    exercise, told = sample_course(tmp_path).exercise("word_counts"), []

    def listen(command, folder, *, stdin, **options):
        told.append(stdin)
        return run_command(command, folder, stdin=stdin, **options)

    monkeypatch.setattr(answer_runner, "run_command", listen)
    AnswerRunner(None, 60).run(exercise, "named = 1")
    secrets = [
        exercise.solution,
        *exercise.hints,
        *(each.code for each in exercise.wrong),
        str(tmp_path / "lessons"),
    ]
    assert not any(secret.encode() in told[0] for secret in secrets)
    assert pickle.loads(told[0])[1] == "named = 1"


def test_every_kind_of_item_is_judged_alike_after_json(tmp_path):
    values = "1L, 0.1, 2.5d, null, true, 'a', ['file'], [k: file('a')], record(k: 1)"
    items = f"channel.of({values}).collect(flat: false)"
    text = f"solution = \"said = {items}\"\ngiven.files.a = 'x'\nunseen = [{{}}]\nresults.channels = ['said']"
    exercise = exercise_from(tmp_path, text)
    for code, passes in ((exercise.solution, True), (exercise.solution.replace("0.1", "'0.1'"), False)):
        runs = LiveRuns(exercise, Source("answer", code))
        raw = to_json([list(runs.on(case, 1)) for case in range(2)]).encode()
        assert Judge(exercise).verdict_on(from_json(raw, exercise)).passed is passes


@pytest.mark.parametrize("raw", [b"", b"[]", b"[[], []]", b"[[1], [1]]", b'[[[[], 0, ""]], [[[], 0, ""]]]'])
def test_forged_output_is_refused(tmp_path, raw):
    with pytest.raises(ValueError):
        from_json(raw, exercise_from(tmp_path, SAYS))
