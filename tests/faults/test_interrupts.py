"""The stop button, pressed at any moment of a cell."""

import random
import time

import pytest
from support.faults import assert_no_fault_of_ours, process, tasks_alive
from support.kernel import eventually, started_kernel

pytestmark = pytest.mark.xdist_group("faults-interrupts")

MAKE = process("head -c 3000000 /dev/zero > made", "path 'made'", name="make")
COPY = """process copy {
stageInMode 'copy'
publishDir 'results', mode: 'copy', saveAs: { _name -> "${task.index}.bin" }
input:
path made
output:
path 'copied'
script:
"cp ${made} copied"
}"""
CELLS = [
    "%%channel rows\nchannel.of(1..5000).map { n -> [n % 7, n] }.groupTuple()",
    "%%channel copies\ncopy(make(channel.of(1..4)))",
    "%%workflow\ncopy(make(channel.of(1..4))).view()",
    "%%channel wrong\nchannel.of(1..2000).map { n -> n < 2000 ? n : n.nope() }",
    "'sleep 0.05'.execute().text\n!sleep 0.05",
    "%dag",
]


@pytest.fixture(scope="module")
def kernel(tmp_path_factory):
    with started_kernel(tmp_path_factory.mktemp("interrupted")) as started:
        started.run(f"{MAKE}\n{COPY}")
        yield started


def interrupted(kernel, cell, seconds):
    request = kernel.send(cell)
    next(kind for kind, _ in kernel.messages(request) if kind == "execute_input")
    time.sleep(seconds)
    kernel.manager.interrupt_kernel()
    return kernel.collect(request)


def interrupt_often(kernel, cell, times):
    began = time.monotonic()
    kernel.attempt(cell)
    length = time.monotonic() - began
    for _ in range(times):
        yield interrupted(kernel, cell, random.uniform(0, length))
        eventually(lambda: not tasks_alive(kernel.folder))
        assert {path.stat().st_size for path in kernel.folder.glob("results/*.bin")} <= {3_000_000}


@pytest.mark.parametrize("cell", CELLS)
def test_an_interrupt_at_any_moment_leaves_the_kernel_usable(kernel, cell):
    for _ in interrupt_often(kernel, cell, times=4):
        assert kernel.run("make(channel.of(1, 2)).count().view()").stdout.endswith("2\n")


@pytest.mark.parametrize(("event", "error", "shown"), [("pre", "Interrupted.", ""), ("post", "", "2")])
def test_an_interrupt_just_before_or_after_the_code_still_gets_a_reply(kernel, event, error, shown):
    kernel.run(
        "%%python\nimport signal\n"
        "def press(told):\n"
        "    if getattr(told, 'info', told).raw_cell == '1 + 1 // now':\n"
        f"        get_ipython().events.unregister('{event}_run_cell', press)\n"
        "        signal.raise_signal(signal.SIGINT)\n"
        f"get_ipython().events.register('{event}_run_cell', press)"
    )
    reply = kernel.attempt("1 + 1 // now")
    assert_no_fault_of_ours(reply)
    assert (reply.error, reply.shown) == (error, shown)


def test_python_can_still_be_interrupted(kernel):
    request = kernel.send("%%python\nopen('looping', 'w').close()\nwhile True: pass")
    eventually((kernel.folder / "looping").exists)
    kernel.manager.interrupt_kernel()
    assert "KeyboardInterrupt" in kernel.collect(request).error


def test_an_interrupt_stops_a_regular_expression_that_backtracks(kernel):
    request = kernel.send("file('matching').text = ''\n('a' * 80 + 'b') ==~ /(a|aa)+/")
    eventually((kernel.folder / "matching").exists)
    kernel.manager.interrupt_kernel()
    assert kernel.collect(request).error == "Interrupted."
    assert kernel.run("1 + 1").shown == "2"
