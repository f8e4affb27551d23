"""What a step did to the parts of wide items, and what those parts are called."""

import pytest
from support.cohort import run_cohort
from support.views import rows, traced

from teachflow.views.model.presenter import Presenter

SAMPLES = """channel.of('liver', 'lung').map { id ->
    [[id: id, strandedness: 'reverse', depth: id.size(), single: false], file("${id}_L001.bam")]
}"""
CASES = {
    "map { meta, bam -> [meta + [lane: 1], bam] }": ["adds `meta.lane`"],
    "map { meta, bam -> [meta + [depth: meta.depth * 2], bam] }": ["changes `meta.depth`"],
    "map { meta, bam -> [meta.findAll { k, v -> k != 'single' }, bam] }": ["leaves out `meta.single`"],
    "map { meta, bam -> [meta.id, bam] }": ["adds `id`", "leaves out `meta`", "uses `meta.id`"],
    "map { meta, bam -> [meta, bam.resolveSibling('x.bai')] }": ["changes `bam`"],
    "map { meta, bam -> [bam, meta] }": [],
    "filter { meta, bam -> meta.depth > 4 }": ["uses `meta.depth`"],
    "map { meta, bam -> [meta.single, bam] }.groupTuple()": ["by `single`", "gathers `bams`"],
    "map { meta, bam -> [meta, [bam, bam]] }.transpose()": ["spreads `bams`"],
    "flatten()": [],
    "flatMap { meta, bam -> [meta, bam] }": [],
    "collate(2)": ["gathers `items`"],
    "combine(channel.of(file('genome.fa')))": ["adds `file`"],
}


def summary(step):
    return [text for _, text in step.get("difference", {"summary": []})["summary"]]


@pytest.mark.parametrize(("call", "said"), CASES.items(), ids=CASES)
def test_a_step_says_what_it_did(tmp_path, call, said):
    steps = Presenter(traced(tmp_path, f"{SAMPLES}.{call}")).payload()["steps"]
    assert summary(steps[-1]) == said


def test_the_parts_of_a_pipeline_keep_the_names_that_its_script_gives_them(tmp_path):
    payload = Presenter(run_cohort(tmp_path)).payload()
    steps = {step["name"]: step for step in payload["steps"]}
    [pairs] = [lane for lane in payload["lanes"] if lane["name"] == "pairs"]
    assert [part["name"] for part in pairs["form"]["parts"]] == ["donor", "meta", "bam", "meta", "bam"]
    assert steps["join"]["difference"]["marks"][pairs["id"]] == [([0], "key"), ([3], "added"), ([4], "added")]
    given = steps["CALL_VARIANTS"]["difference"]["names"][pairs["id"]]
    assert given == ["donor", "t_meta", "tumour", "n_meta", "normal"]
    assert summary(steps["groupTuple"]) == ["by `site`", "gathers `metas` and `bams`"]


def test_an_item_of_another_shape_is_sent_and_marked_wherever_it_is(tmp_path):
    body = "channel.of(1..2000).map { n -> [[id: 'x' * 60, n: n], n == 1234 ? null : file('a.bam')] }"
    found = rows(Presenter(traced(tmp_path, body)).payload(), "channel1")
    assert [entity["place"] for entity in found if "odd" in entity] == [1233]


def test_short_items_need_no_table(tmp_path):
    payload = Presenter(traced(tmp_path, "channel.of(['a', 1]).groupTuple()")).payload()
    assert not any("wide" in lane or "form" in lane for lane in payload["lanes"])
