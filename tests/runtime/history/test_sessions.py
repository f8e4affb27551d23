"""Run names, -resume, the history and the log file."""

from concurrent.futures import ThreadPoolExecutor

from teachflow.dataflow import Observer
from teachflow.diagnostics import Source
from teachflow.interpreter.config import FRAGMENT, RERUN
from teachflow.runtime.history.past_runs import History
from teachflow.runtime.host import Host
from teachflow.runtime.options import RunOptions
from teachflow.runtime.run import run as run_pipeline


def execute(folder, text, *observers, **options):
    return run_pipeline(Source("main.nf", text), RunOptions(folder, **options), Host(observers)).trace


def test_resume_takes_the_last_run_or_a_named_one(run):
    first = run("println(1)", "-name", "first").trace.info
    second = run("println(1)").trace.info
    assert first.session != second.session
    assert run("println(1)", "-resume").trace.info.session == second.session
    for key in ("first", first.session):
        info = run("println(1)", "-resume", key).trace.info
        assert (info.session, info.resumed) == (first.session, True)


def test_an_exploring_cell_or_a_trial_is_not_the_last_run(run):
    session = run("println(1)").trace.info.session
    run("println(2)", policy=FRAGMENT)
    run("println(3)", policy=RERUN)
    assert run("println(1)", "-resume").trace.info.session == session


def test_resume_with_nothing_to_resume(run):
    result = run("println(1)", "-resume")
    assert "never run this project before" in result.warnings[0]
    assert not result.trace.info.resumed
    assert run("println(1)", "-resume", "nobody").error.diagnostic.code == "unknown-run"


def test_a_name_is_used_once_and_must_be_valid(run):
    assert run("println(1)", "-name", "trial").error is None
    assert "has been already used" in run("println(1)", "-name", "trial").error.render()
    assert "Not a valid run name" in run("println(1)", "-name", "../up").error.render()


def test_the_history_keeps_each_outcome_and_survives_damage(run, tmp_path):
    run("println(1)", "-name", "good")
    with (tmp_path / ".nextflow/history").open("ab") as history:
        history.write(b"half a \xff line")
    run("error('no')", "-name", "bad")
    assert [(past.name, past.status) for past in History(tmp_path).runs()] == [("good", "OK"), ("bad", "ERR")]


def test_a_live_session_cannot_be_resumed(tmp_path):
    class Rival(Observer):
        def on_begin(self, trace):
            self.trace = execute(tmp_path, "println(2)", resume=True)

    assert execute(tmp_path, "println(1)", rival := Rival()).failure is None
    assert rival.trace.failure.error.diagnostic.code == "session-in-use"
    assert execute(tmp_path, "println(1)", resume=True).failure is None


def test_the_log_is_rotated_and_holds_the_failure(run, tmp_path):
    for number in range(11):
        run(f"log.info('run {number}!'); error('stop {number}')")
    assert len(list(tmp_path.glob(".nextflow.log*"))) == 10
    latest = (tmp_path / ".nextflow.log").read_text(encoding="utf-8")
    assert "INFO  teachflow - run 10!" in latest
    assert "ERROR teachflow - stop 10" in latest
    assert "run 1!" in (tmp_path / ".nextflow.log.9").read_text(encoding="utf-8")


def test_runs_at_once_keep_their_own_logs_and_names(tmp_path):
    def chatter(number):
        return execute(tmp_path, f"(1..20).each {{ log.info('from {number}'); sleep(2) }}")

    with ThreadPoolExecutor(8) as pool:
        traces = list(pool.map(chatter, range(8)))
    assert len({trace.info.name for trace in traces}) == 8
    assert [past.status for past in History(tmp_path).runs()] == ["OK"] * 8
    logs = [path.read_text(encoding="utf-8") for path in tmp_path.glob(".nextflow.log*")]
    said = [[line[-1] for line in log.splitlines() if " - from " in line] for log in logs]
    assert sorted(said) == [[str(number)] * 20 for number in range(8)]


def test_a_folder_that_cannot_be_written_is_a_clear_error(run):
    result = run("println(1)", files={".nextflow": "a file in the way"})
    assert result.error.diagnostic.code == "launch-folder"
    assert ".nextflow" in result.error.render()
