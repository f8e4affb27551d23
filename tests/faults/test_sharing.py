"""Several kernels in one folder."""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from threading import Barrier

from support import kernel as kernels
from support.kernel import started_kernel
from support.lessons import COURSE, LESSONS, set_out

from teachflow.course.authoring.build import lesson_cells

CLASS_SIZE = 30
# Each task waits for the other notebook's, so the two runs must overlap.
MEET = """%%process meet
input:
val n
output:
stdout
script:
'''
touch ../../../$WHO.here
until [ -e ../../../a.here -a -e ../../../b.here ]; do sleep 0.02; done
printf $WHO
'''
"""


def hashes(text):
    return set(re.findall(r"\[(\w\w/\w{6})\]", text))


def test_two_notebooks_keep_their_own_tasks_caches_and_logs(tmp_path):
    workflow = '%%workflow {}\nmeet(1).view {{ who -> "made by $who" }}'
    with ExitStack() as stack:
        both = {who: stack.enter_context(started_kernel(tmp_path, WHO=who)) for who in "ab"}
        for kernel in both.values():
            kernel.run(MEET)
        requests = {who: kernel.send(workflow.format("")) for who, kernel in both.items()}
        first = {who: kernel.collect(requests[who]).stdout for who, kernel in both.items()}
        logs = [hashes(path.read_text()) for path in tmp_path.glob(".nextflow.log*")]
        for who, kernel in both.items():
            again = kernel.run(workflow.format("-resume")).stdout
            assert f"made by {who}" in first[who]
            assert f"Cached process > meet\nmade by {who}" in again
            assert hashes(again) == hashes(first[who])
            assert hashes(first[who]) in logs
    assert hashes(first["a"]).isdisjoint(hashes(first["b"]))


def last_workflow(cells):
    """The lesson's last `%%workflow`, after the last cell of each kind that defines something for it."""
    end = max(at for at, cell in enumerate(cells) if cell.is_code and cell.text.startswith("%%workflow"))
    defining = (cell for cell in cells[:end] if cell.text.startswith(("%%process", "%%params", "%%output")))
    return [*{cell.text.partition("\n")[0]: cell for cell in defining}.values(), cells[end]]


def test_a_class_runs_hello_channels_at_once(tmp_path, monkeypatch):
    monkeypatch.setattr(kernels, "TIMEOUT_S", 300)
    [lesson] = [each for each in LESSONS if each.name.endswith("hello_channels")]
    folder = set_out(lesson, tmp_path).parent
    *definitions, workflow = last_workflow(lesson_cells(COURSE, lesson))
    together = Barrier(CLASS_SIZE, timeout=300)

    def learn(seat):
        with started_kernel(folder, IPYTHONDIR=str(tmp_path / f"seat-{seat}")) as kernel:
            for cell in definitions:
                kernel.run(cell.text)
            together.wait()
            return kernel.run(workflow.text).stdout

    with ThreadPoolExecutor(CLASS_SIZE) as pool:
        logs = list(pool.map(learn, range(CLASS_SIZE)))
    assert len(hashes("".join(logs))) == CLASS_SIZE * sum(workflow.claims.tasks.values())
    published = {path.relative_to(folder).as_posix(): path for path in folder.glob("results/*/*")}
    assert published.keys() == set(workflow.claims.publishes)
    for path in published.values():
        assert path.stem in path.read_text()
        assert all(path.name in log for log in logs)
