"""A part of an item leads back to where it was, and on to where it went."""

import pytest
from support.cohort import WITHOUT_TASKS, cohort_files, run_cohort
from support.views import rows, traced

from teachflow.views.model.presenter import Presenter
from teachflow.views.model.shapes import shape_text


def family(presenter, entity, path=()):
    """The texts of the entity's family, by the name of the step that made them."""
    payload, found = presenter.payload(), {}
    lanes = {lane["id"]: payload["steps"][lane["step"]]["name"] for lane in payload["lanes"]}
    for each in sorted(presenter.family(entity["key"], [*path])["entities"], key=lambda each: each["place"]):
        name, text = (
            ("task", each["task"]["name"])
            if "task" in each
            else (lanes[each["lane"]], shape_text(each["shape"]))
        )
        found.setdefault(name, []).append(text)
    return found


def last_rows(presenter):
    payload = presenter.payload()
    return rows(payload, payload["lanes"][-1]["id"])


PAIRS = "channel.of(['k', 1, 'a'], ['k', 1, 'b'], ['k', 1, 'a'])"
CASES = {
    "groupTuple": (f"{PAIRS}.groupTuple()", 0, [2, 1], ["['k', 1, 'b']"]),
    "equal values": (f"{PAIRS}.groupTuple()", 0, [1, 1], ["['k', 1, 'b']"]),
    "a key": (f"{PAIRS}.groupTuple()", 0, [0], ["['k', 1, 'a']", "['k', 1, 'b']", "['k', 1, 'a']"]),
    "sorted": ("channel.of(['k', 'z'], ['k', 'y']).groupTuple(sort: true)", 0, [1, 0], ["['k', 'y']"]),
    "transpose": (f"{PAIRS}.groupTuple().transpose()", 1, [], ["['k', 1, 'b']"]),
    "collect": ("channel.of(['a', 1], ['b', 1]).collect()", 0, [3], ["['b', 1]"]),
    "flatten": ("channel.of(5, 6, 7).toList().flatten()", 2, [], ["7"]),
    "join": ("channel.of(['k', 'x']).join(channel.of(['k', 'y']))", 0, [2], ["['k', 'y']"]),
    "cross": ("channel.of(['k', 'x']).cross(channel.of(['k', 'y']))", 0, [0], ["['k', 'x']"]),
    "a closure": (f"{PAIRS}.groupTuple().map {{ k, ns, xs -> xs.reverse() }}", 0, [1], ["['k', 1, 'b']"]),
    "a count by chance": ("channel.of(3, 1, 2).count()", 0, [], ["3", "1", "2"]),
    "a size by chance": ("channel.of(2, 9).toList().map { ns -> [ns.size()] }", 0, [0], ["2", "9"]),
}


@pytest.mark.parametrize(("body", "place", "path", "sources"), CASES.values(), ids=CASES)
def test_a_part_leads_back_to_its_own_source(tmp_path, body, place, path, sources):
    presenter = Presenter(traced(tmp_path, body))
    assert family(presenter, last_rows(presenter)[place], path)["of"] == sources


def test_an_item_that_joins_a_group_comes_out_of_it_alone(tmp_path):
    presenter = Presenter(traced(tmp_path, f"{PAIRS}.groupTuple().transpose()"))
    assert family(presenter, rows(presenter.payload(), "channel0")[1])["transpose"] == ["['k', 1, 'b']"]


def test_a_file_published_from_a_group_leads_back_to_its_own_task_and_row(tmp_path):
    presenter = Presenter(run_cohort(tmp_path))
    [file] = [each for each in last_rows(presenter) if "DONOR03_NORMAL" in each["published"]["path"]]
    found = family(presenter, file)
    assert found["task"] == ["ALIGN (DONOR03_NORMAL)"]
    assert [row[:20] for row in found["splitCsv"]] == ["[id:'DONOR03_NORMAL'"]


def test_a_row_leads_only_to_its_own_results(tmp_path):
    presenter = Presenter(run_cohort(tmp_path))
    found = family(presenter, rows(presenter.payload(), "channel1")[3])
    assert sorted(found["task"]) == ["ALIGN (DONOR02_NORMAL)", "CALL_VARIANTS (DONOR02)"]
    assert found["bams"] + found["variants"] == [
        "file(results/DONOR02_NORMAL.bam)",
        "file(results/DONOR02.vcf)",
    ]


def test_a_value_that_a_task_passes_on_keeps_its_source(tmp_path):
    process = "process pass {\ninput:\nval xs\noutput:\nval xs\nscript:\n'true'\n}"
    presenter = Presenter(
        traced(tmp_path, "pass(channel.of('a', 'b').collect()).flatten()", declarations=process)
    )
    assert family(presenter, last_rows(presenter)[1])["of"] == ["'b'"]


def test_one_sample_among_a_thousand_is_found_and_followed_through_its_group(tmp_path):
    presenter = Presenter(traced(tmp_path, WITHOUT_TASKS, files=cohort_files(500, reads=False)))
    matches = presenter.search(["channel4"], "donor417_n")
    assert matches["counts"] == {"channel4": 1}
    [row] = family(presenter, matches["entities"][0])["splitCsv"]
    assert row.startswith("[id:'DONOR417_NORMAL'")
