"""What the browser is sent, and what the kernel answers."""

import gzip
import json
import os

import pytest
from support.views import COUNT, SQUARES, counted, payload_of, traced

from teachflow.diagnostics import Note
from teachflow.views import bundle
from teachflow.views.model.presenter import Presenter
from teachflow.views.model.shapes import shape_text
from teachflow.views.static import run_picture
from teachflow.views.widget.view import View

MANY = """
channel.of(1..200000)
    .map { n -> ["sample ${n % 1000}", n, [note: 'x' * 60]] }
    .filter { key, n, meta -> n % 7 == 0 }
    .groupTuple()
    .count()
"""


@pytest.fixture(scope="module")
def large(tmp_path_factory):
    return traced(tmp_path_factory.mktemp("large"), MANY)


def rows(payload, lane):
    things = [thing for thing in payload["things"] if thing["lane"] == lane]
    return sorted(things, key=lambda thing: thing["place"])


def test_items_carry_their_parents_and_drops(tmp_path):
    payload = Presenter(traced(tmp_path, SQUARES)).payload()
    squares, evens, [gathered] = (rows(payload, f"channel{n}") for n in (1, 2, 3))
    assert [thing["parents"] for thing in evens] == [[squares[1]["key"]], [squares[3]["key"]]]
    assert gathered["parents"] == [thing["key"] for thing in evens]
    assert [shape_text(thing["shape"]) for thing in squares if "drops" in thing] == ["1", "9"]
    assert payload["complete"]


def test_a_simple_cell_gets_a_simple_picture(tmp_path):
    payload = Presenter(traced(tmp_path, "channel.of(1, 2).view()")).payload()
    assert (payload["tabs"], payload["steps"]) == (["flow"], [0])


def test_an_item_is_shown_as_it_was_before_a_later_change(tmp_path):
    payload = Presenter(traced(tmp_path, "channel.of([id: 1]).map { m -> m.id = 2; m }")).payload()
    assert [shape_text(thing["shape"]) for thing in payload["things"]] == ["[id:1]", "[id:2]"]


def test_a_large_run_sends_little_but_counts_exactly(large):
    view = View(large)
    static = run_picture(large, dag=view.dag)
    sent = [
        view.widget.get_state(),
        view.link.get_state(),
        bundle.script(),
        bundle.styles(),
        static.html,
        static.text,
    ]
    assert len(json.dumps(sent)) < 300_000
    payload = payload_of(view)
    assert [lane["count"] for lane in payload["lanes"]] == [200_000, 200_000, 28_571, 1000, 1]
    assert payload["nodes"][2]["drops"][0][1] == 171_429
    assert not payload["complete"]


def test_the_kernel_gives_any_page(large):
    page = Presenter(large).page("channel0", 199_998)
    assert [thing["shape"]["text"] for thing in page] == ["199999", "200000"]


def test_the_kernel_follows_an_item_through_the_whole_run(large):
    presenter = Presenter(large)
    [late] = presenter.page("channel0", 199_996)[:1]
    family = presenter.family(late["key"])
    assert family["after"] == [[f"channel{n}", 1] for n in (1, 2, 3, 4)]
    group, total = family["things"][-2:]
    assert shape_text(group["shape"]).startswith("['sample 997'")
    assert group["key"] in total["parents"]
    assert dict(presenter.family(total["key"])["before"])["channel0"] == 28_571


def test_noted_and_dropped_items_are_sent_wherever_they_are(tmp_path):
    trace = traced(tmp_path, "channel.of(1..5000).filter { n -> n != 4000 }")
    noted = trace.channels[0].items[2999]
    payload = Presenter(trace, [Note("code", "title", "cause", items=(noted,))]).payload()
    by_text = {thing["shape"]["text"]: thing for thing in rows(payload, "channel0")}
    assert payload["notes"][0]["keys"] == [by_text["3000"]["key"]]
    assert "drops" in by_text["4000"]


def test_a_failed_run_marks_the_step_and_the_item(tmp_path):
    payload = Presenter(traced(tmp_path, "channel.of('1', 'x').map { s -> s.toInteger() }")).payload()
    assert [node["name"] for node in payload["nodes"] if node.get("failed")] == ["map"]
    assert [thing["shape"]["text"] for thing in payload["things"] if thing.get("failed")] == ["'x'"]


def test_a_published_file_leads_back_through_its_task(tmp_path):
    presenter = Presenter(counted(tmp_path))
    [file] = [thing for thing in presenter.payload()["things"] if thing.get("path") == "results/two.n"]
    family = presenter.family(file["key"])["things"]
    names = {thing["task"]["name"] if "task" in thing else thing["shape"]["text"] for thing in family}
    assert names == {"results/two.n", "two.n", "count (two)", "two.txt"}


def test_task_details(tmp_path):
    details = Presenter(counted(tmp_path)).details(0)
    assert "wc -w < ${book}" in details["written"]
    assert "wc -w < one.txt" in details["script"]
    assert [each["source"] for each in details["staged"]] == ["data/one.txt"]
    assert [(each["pattern"], each["found"][0]["text"]) for each in details["expected"]] == [("*.n", "one.n")]
    assert [file["text"] for file in details["others"]] == ["scratch.tmp"]
    assert [stream["text"] for stream in details["streams"]] == ["counted one.txt", "careful"]


def test_a_resumed_task_says_whether_it_was_cached_and_why_not(tmp_path):
    body = "count(channel.fromPath('data/*.txt'))"
    counted(tmp_path)
    trace = traced(tmp_path, body, "-resume", declarations=COUNT, files={"data/two.txt": "changed"})
    cached = [dict(Presenter(trace).details(task)["facts"])["Cached"] for task in (0, 1)]
    assert cached[0].startswith("yes")
    assert cached[1].startswith("no: ")
    assert "`book`" in cached[1]


def test_a_noisy_task_sends_only_the_end_of_its_output(tmp_path):
    trace = traced(tmp_path, "noisy()", declarations="process noisy {\nscript:\n'seq 500000'\n}")
    stdout, _ = Presenter(trace).details(0)["streams"]
    assert stdout["text"].splitlines() == [str(n) for n in range(499_961, 500_001)]
    assert stdout["remark"] == "the end of it"


def test_results_tell_leftovers_and_overwritten_files_apart(tmp_path):
    process = (
        "process same {\npublishDir 'out'\ninput:\nval x\noutput:\npath 'a'\nscript:\n\"echo $x > a\"\n}"
    )
    trace = traced(tmp_path, "same(channel.of(1, 2))", declarations=process, files={"out/old": ""})
    payload = Presenter(trace).payload()
    assert [thing.get("replaced", False) for thing in rows(payload, "files1")] == [True, False]
    assert payload["leftovers"] == ["out/old"]


@pytest.mark.parametrize(
    ("name", "content", "remark", "text"),
    [
        ("a.txt", b"one\r\ntwo\r\n", "10 B", "one\ntwo"),
        ("a.txt", b"x\n" * 5000, "9.8 KB, the start of it", "\n".join("x" * 20)),
        ("a.fq.gz", gzip.compress(b"@read\n", mtime=0), "26 B", "@read"),
        ("a.gz", b"plain", "cannot be read: Not a gzipped file (b'pl')", None),
        ("a.bam", b"BAM\0\1", "5 B, not text", None),
        ("a.txt", None, "does not exist", None),
    ],
    ids=["text", "long", "gzip", "not gzip", "binary", "missing"],
)
def test_file_previews(tmp_path, name, content, remark, text):
    trace = traced(tmp_path, f"channel.of(file('{name}'))", files={name: content} if content else {})
    preview = Presenter(trace).payload()["files"][0]
    assert (preview["path"], preview["remark"], preview.get("text")) == (name, remark, text)


def test_a_pipe_is_not_read(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    payload = Presenter(traced(tmp_path, "channel.of(file('pipe'))")).payload()
    assert payload["files"][0]["remark"] == "not a regular file"
