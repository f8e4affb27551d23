"""What the browser is sent, and what the kernel answers."""

import gzip
import json
import os

import pytest
from ipywidgets import widget_serialization
from support.views import COUNT, SQUARES, counted, payload_of, rows, traced

from teachflow.dataflow.task_record import Software, Usage
from teachflow.diagnostics import Note
from teachflow.values import MemoryUnit
from teachflow.views.model.presenter import Presenter
from teachflow.views.model.shapes import shape_text
from teachflow.views.model.task_details import read_log
from teachflow.views.static.pictures import picture_of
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


def test_items_carry_their_parents_and_drops(tmp_path):
    payload = Presenter(traced(tmp_path, SQUARES)).payload()
    squares, evens, [gathered] = (rows(payload, f"channel{n}") for n in (1, 2, 3))
    assert [entity["parents"] for entity in evens] == [[squares[1]["key"]], [squares[3]["key"]]]
    assert gathered["parents"] == [entity["key"] for entity in evens]
    assert [shape_text(entity["shape"]) for entity in squares if "drops" in entity] == ["1", "9"]
    assert payload["complete"]


def test_a_simple_cell_gets_a_simple_picture(tmp_path):
    payload = Presenter(traced(tmp_path, "channel.of(1, 2).view()")).payload()
    assert (payload["tabs"], payload["flow"]) == (["flow"], [0])


def test_an_item_is_shown_as_it_was_before_a_later_change(tmp_path):
    payload = Presenter(traced(tmp_path, "channel.of([id: 1]).map { m -> m.id = 2; m }")).payload()
    assert [shape_text(entity["shape"]) for entity in payload["entities"]] == ["[id:1]", "[id:2]"]


def test_a_large_run_sends_little_but_counts_exactly(large):
    view = View(large)
    static = picture_of(view.payload)
    library = widget_serialization["from_json"](f"IPY_MODEL_{view.widget.library}", None)
    sent = [
        view.widget.get_state(),
        view.link.get_state(),
        view.link.payload,  # once more, for the saved notebook
        static.html,
        static.text,
    ]
    assert len(json.dumps(sent)) + len(library.packed) < 300_000
    payload = payload_of(view)
    assert [lane["count"] for lane in payload["lanes"]] == [200_000, 200_000, 28_571, 1000, 1]
    assert payload["steps"][2]["drops"][0][1] == 171_429
    assert not payload["complete"]


def test_the_kernel_gives_any_page(large):
    page = Presenter(large).rows({"channel0": (199_998, 200_060)})
    assert [entity["shape"]["text"] for entity in page] == ["199999", "200000"]


def test_the_kernel_follows_an_item_through_the_whole_run(large):
    presenter = Presenter(large)
    [late] = presenter.rows({"channel0": (199_996, 199_997)})
    family = presenter.family(late["key"], [])
    assert family["counts"] == {f"channel{n}": 1 for n in range(5)}
    group, total = family["entities"][-2:]
    assert shape_text(group["shape"]).startswith("['sample 997'")
    assert group["key"] in total["parents"]
    assert presenter.family(total["key"], [])["counts"]["channel0"] == 28_571


def test_the_kernel_gives_the_rest_of_a_long_list_or_text(tmp_path):
    presenter = Presenter(traced(tmp_path, "channel.of([(1..5000).toList(), 'x' * 9000])"))
    [item] = presenter.payload()["entities"]
    numbers, text = item["shape"]["parts"]
    assert len(numbers["parts"]) + numbers["more"] == 5000
    assert presenter.part(item["key"], [0], 4998)["parts"] == [
        {"kind": "number", "text": n} for n in ("4999", "5000")
    ]
    assert "more" in text
    assert presenter.part(item["key"], [1], 0) == {"kind": "string", "text": f"'{'x' * 9000}'"}


def test_a_payload_previews_what_the_run_made_but_not_its_inputs(tmp_path):
    previews = Presenter(counted(tmp_path)).payload()["previews"].values()
    assert {each["path"].rpartition("/")[2] for each in previews} == {"one.n", "two.n", "scratch.tmp"}


def test_noted_and_dropped_items_are_sent_wherever_they_are(tmp_path):
    trace = traced(tmp_path, "channel.of(1..5000).filter { n -> n != 4000 }")
    noted = trace.channels[0].items[2999]
    payload = Presenter(trace, [Note("code", "title", "cause", items=(noted,))]).payload()
    by_text = {entity["shape"]["text"]: entity for entity in rows(payload, "channel0")}
    assert payload["notes"][0]["keys"] == [by_text["3000"]["key"]]
    assert "drops" in by_text["4000"]


def test_a_failed_run_marks_the_step_and_the_item(tmp_path):
    payload = Presenter(traced(tmp_path, "channel.of('1', 'x').map { s -> s.toInteger() }")).payload()
    assert [node["name"] for node in payload["steps"] if node.get("failed")] == ["map"]
    assert [entity["shape"]["text"] for entity in payload["entities"] if entity.get("failed")] == ["'x'"]


def test_a_published_file_leads_back_through_its_task(tmp_path):
    presenter = Presenter(counted(tmp_path))
    [file] = [
        entity
        for entity in presenter.payload()["entities"]
        if entity.get("shape", {}).get("text") == "results/two.n"
    ]
    family = presenter.family(file["key"], [])["entities"]
    names = {entity["task"]["name"] if "task" in entity else entity["shape"]["text"] for entity in family}
    assert names == {"results/two.n", "two.n", "count (two)", "two.txt"}


def test_task_details(tmp_path):
    details = Presenter(counted(tmp_path)).details(0)
    assert "wc -w < ${book}" in details["written"]
    assert "wc -w < one.txt" in details["script"]
    assert [source for _, source in details["staged"]["files"]] == ["data/one.txt"]
    assert [(each["label"], each["files"][0][0]["text"]) for each in details["expected"]] == [
        ("*.n", "one.n")
    ]
    assert [file["text"] for file, _ in details["others"]["files"]] == ["scratch.tmp"]
    assert [log["text"] for log in details["logs"]] == ["counted one.txt\n", "careful\n"]
    assert dict(details["facts"])["Software"] == "this machine's own"


def test_a_task_shows_what_it_used_beside_what_it_asked_for_and_where_its_software_came_from(tmp_path):
    trace = counted(tmp_path)
    task = trace.tasks[0]
    task.resources = task.resources._replace(cpus=4, memory=MemoryUnit(2**31))
    task.usage, task.software = Usage(10, 30, 2**29, None), Software("podman", "tools:1", "tools:1")
    payload = Presenter(trace).payload()
    assert rows(payload, "tasks1")[0]["task"]["usage"] == [
        {"name": "CPU", "used": "3.0", "asked": "4 CPUs", "share": 0.75},
        {"name": "Memory", "used": "512 MB", "asked": "2 GB", "share": 0.25},
    ]
    assert dict(payload["details"]["0"]["facts"])["Software"] == "podman image `tools:1`"


def test_a_task_says_where_its_settings_came_from_and_what_became_of_its_files(tmp_path):
    process = """params.word = 'a'
process CARD {
    cpus 1
    publishDir 'out', pattern: '*.txt'
    output:
    path 'card.*'
    script:
    "touch card.txt card.log ${params.word}"
}"""
    files = {"nextflow.config": "process { withName: CARD { cpus = 2 } }\nprocess.cpus = 3"}
    trace = traced(tmp_path, "CARD()", "--word", "b", declarations=process, files=files)
    details = Presenter(trace).details(0)
    assert dict(details["facts"])["cpus"] == (
        "2, from nextflow.config:1 (withName:CARD); overrides 1 from main.nf:3;"
        " overrides 3 from nextflow.config:2"
    )
    assert dict(details["facts"])["params.word"] == "'b', from --word; overrides 'a' from main.nf:1"
    assert [remark for _, remark in details["expected"][0]["files"] + details["others"]["files"]] == [
        "not published: it does not match `*.txt`",
        "published as out/card.txt",
        "not published: no output declares it",
    ]


def test_a_resumed_task_says_whether_it_was_cached_and_why_not(tmp_path):
    body = "count(channel.fromPath('data/*.txt'))"
    counted(tmp_path)
    trace = traced(tmp_path, body, "-resume", declarations=COUNT, files={"data/two.txt": "changed"})
    cached = [dict(Presenter(trace).details(task)["facts"])["Cached"] for task in (0, 1)]
    assert cached[0].startswith("yes")
    assert cached[1].startswith("no: ")
    assert "`book`" in cached[1]


def test_a_noisy_task_sends_the_end_of_its_output_and_then_the_rest_in_pages(tmp_path):
    trace = traced(tmp_path, "noisy()", declarations="process noisy {\nscript:\n'seq 500000'\n}")
    log, _ = Presenter(trace).details(0)["logs"]
    text = log["text"]
    assert len(text) < 10_000
    while log["start"]:
        log = read_log(trace.tasks[0], "stdout", log["start"])
        text = log["text"] + text
    assert text.splitlines() == [str(n) for n in range(1, 500_001)]


def test_results_tell_leftovers_and_overwritten_files_apart(tmp_path):
    process = (
        "process same {\npublishDir 'out'\ninput:\nval x\noutput:\npath 'a'\nscript:\n\"echo $x > a\"\n}"
    )
    trace = traced(tmp_path, "same(channel.of(1, 2))", declarations=process, files={"out/old": ""})
    payload = Presenter(trace).payload()
    assert [entity["published"]["replaced"] for entity in rows(payload, "files1")] == [True, False]
    assert payload["leftovers"] == ["out/old"]


def first_preview(trace):
    presenter = Presenter(trace)
    return presenter.files.preview(presenter.payload()["entities"][0]["shape"]["file"])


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
    preview = first_preview(trace)
    assert (preview["path"], preview["remark"], preview.get("text")) == (name, remark, text)


def test_a_pipe_is_not_read(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    assert first_preview(traced(tmp_path, "channel.of(file('pipe'))"))["remark"] == "not a regular file"


def test_a_version_for_a_topic_stays_in_the_background(tmp_path):
    process = (
        "process P {\noutput:\nstdout emit: said\neval 'echo 1.0', topic: versions\nscript: 'echo hi'\n}"
    )
    trace = traced(tmp_path, "P().said.map { text -> text.trim() }", declarations=process)
    presenter = Presenter(trace)
    assert trace.nodes[presenter.payload()["opening"]].name == "map"
    assert presenter.details(0)["script"].endswith(
        "echo hi\n\n# ... then the lines that record the env and eval outputs"
    )
