"""Interrupts, background jobs and shutdown: nothing is left running."""

import subprocess

import pytest
from support.kernel import eventually, started_kernel

pytestmark = pytest.mark.xdist_group("kernel-stopping")

WAIT = '''%%process linger
tag "${name}"
input:
val name
output:
val name
script:
"""
echo \\$\\$ > "${launchDir}/${name}.tmp"; mv "${launchDir}/${name}.tmp" "${launchDir}/${name}.pid"
until [ -e "${launchDir}/${name}.go" ]; do sleep 0.05; done
"""
'''


def pid_of(kernel, name):
    path = kernel.folder / f"{name}.pid"
    eventually(path.exists)
    return path.read_text(encoding="utf-8").strip()


def is_alive(pid):
    state = subprocess.run(
        ["ps", "-o", "stat=", "-p", pid], capture_output=True, text=True, check=False
    ).stdout
    return state.strip()[:1] not in ("", "Z")


@pytest.mark.parametrize(
    "text",
    ["stopped = linger('task')", "!echo $$ > shell.tmp; mv shell.tmp shell.pid; trap '' INT; sleep 100"],
)
def test_an_interrupt_stops_what_a_cell_started(kernel, text):
    kernel.run(WAIT)
    request = kernel.send(text)
    pid = pid_of(kernel, "shell" if text[0] == "!" else "task")
    kernel.manager.interrupt_kernel()
    assert kernel.collect(request).error == "Interrupted."
    assert not is_alive(pid)
    assert "`stopped` is not defined" in kernel.attempt("stopped").error


def test_an_interrupt_stops_a_closure(kernel):
    request = kernel.send(
        "channel.of(1).map { n ->\n file('began').text = ''\n (1..2000000000).each { m -> m }\n}"
    )
    eventually((kernel.folder / "began").exists)
    kernel.manager.interrupt_kernel()
    assert kernel.collect(request).error == "Interrupted."
    assert kernel.run("1 + 1").shown == "2"


def test_jobs_are_listed_and_terminated_by_tag(kernel):
    kernel.run(WAIT)
    request = kernel.send("%%workflow -bg\nlinger(channel.of('drop', 'keep')).view { n -> \"done $n\" }")
    assert kernel.collect(request).status == "ok"
    assert "linger (keep)" in kernel.run("%jobs").shown
    assert "linger" in kernel.run("%tasks").shown
    listed = kernel.run("%jobs --tag drop").shown
    assert "linger (drop)" in listed
    assert "linger (keep)" not in listed
    dropped = pid_of(kernel, "drop")
    kernel.manager.interrupt_kernel()  # an idle kernel's interrupt is not for background runs
    assert kernel.run("%jobs terminate --tag drop").shown == "Terminated 1 job: linger (drop)"
    assert not is_alive(dropped)
    assert is_alive(pid_of(kernel, "keep"))
    assert "Did you mean `keep`?" in kernel.run("%jobs terminate --tag kep").shown
    (kernel.folder / "keep.go").touch()
    printed = ""
    for kind, content in kernel.messages(request):  # its output still goes to its own cell
        printed += content["text"] if kind == "stream" else ""
        if kind == "update_display_data" and any("widget" in name for name in content["data"]):
            break
    assert "done keep" in printed
    assert "done drop" not in printed
    assert "1 completed" in kernel.run("%jobs wait").shown


def test_a_background_run_that_cannot_start_fails_its_cell(kernel):
    assert "`nope` is not defined" in kernel.attempt("%%workflow -bg\nnope").error


def test_waiting_reports_a_background_failure(kernel):
    kernel.run("%%process fail\nscript:\n'exit 3'")
    kernel.run("%%workflow -bg\nfail()")
    assert "error exit status (3)" in kernel.attempt("%jobs wait").error
    assert kernel.attempt("%jobs wait").status == "ok"


def test_terminate_says_when_more_may_follow_and_a_cell_does_not_wait_for_the_background(kernel):
    kernel.run(WAIT)
    kernel.run("%%process quick\nscript:\n'true'")
    kernel.run("%%workflow -bg\nlinger(channel.interval('10ms').map { n -> \"t$n\".toString() })")
    eventually(lambda: "waits for " in kernel.run("%jobs").shown)
    kernel.run("%%workflow\nquick()")
    assert "more items can still reach `linger`" in kernel.run("%jobs terminate --tag t0").shown
    kernel.run("%jobs terminate --all")


def test_a_run_that_is_stuck_in_one_match_is_listed_and_stopped(kernel):
    kernel.run("%%workflow -bg\nchannel.of('A' * 90 + 'NX').map { text -> text ==~ /(A|AA)+X/ }")
    kernel.run("%jobs")
    assert "Stopped" in kernel.run("%jobs terminate --all").shown


def test_terminate_all(kernel):
    kernel.run(WAIT)
    kernel.run("%%workflow -bg\nlinger('all')")
    pid = pid_of(kernel, "all")
    assert "Stopped" in kernel.run("%jobs terminate --all").shown
    assert not is_alive(pid)


@pytest.mark.parametrize("killed", [False, True])
def test_shutting_down_leaves_no_task(tmp_path, killed):
    with started_kernel(tmp_path) as kernel:
        kernel.run(WAIT)
        kernel.run("%%workflow -bg\nlinger('last')")
        pid = pid_of(kernel, "last")
        eventually(lambda: "running" in kernel.run("%jobs").shown)
        kernel.manager.shutdown_kernel(now=killed)
        eventually(lambda: not is_alive(pid))
