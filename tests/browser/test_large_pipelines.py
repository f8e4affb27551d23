"""The DAG and the map of steps, for pipelines of many workflows and hundreds of steps."""

import re
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect
from support.view_page import OVERFLOWING, click
from support.views import traced

STAGE = """
workflow STAGE_{n} {{
    take:
    samples

    main:
    unused = SKIPPED_{n}(samples.filter {{ false }}.map {{ it -> it }})

    emit:
    TOOL_{n}(samples{chain})
}}
process TOOL_{n} {{
    input:
    tuple val(meta), val(depth)

    output:
    tuple val(meta), val(depth)

    exec:
    true
}}
process SKIPPED_{n} {{
    input:
    val x

    output:
    val x

    exec:
    true
}}
"""
STAGES = 20
# The scale of the picture, and whether all of it is in its window.
FIT = """viewport => {
    const graph = viewport.querySelector("g");
    const [a, b] = [graph, viewport].map((each) => each.getBoundingClientRect());
    const isInside = a.left >= b.left && a.right <= b.right && a.top >= b.top && a.bottom <= b.bottom;
    return [graph.getScreenCTM().a, isInside];
}"""
OVERLAPS = """viewport => {
    const boxes = [...viewport.querySelectorAll(".tf-vertex")].map((each) => each.getBoundingClientRect());
    const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    return boxes.filter((a, place) => boxes.slice(0, place).some((b) => meet(a, b))).length;
}"""


@pytest.fixture(scope="module")
def pipeline(tmp_path_factory):
    """Over 500 steps: four chains of five workflows, each of which has a branch that stays empty."""
    chain = ".map { meta, depth -> [meta, depth + 1] }" * 21
    stages = "".join(STAGE.format(n=n, chain=chain) for n in range(STAGES))
    calls = [f"s{n} = STAGE_{n}({f's{n - 4}' if n > 3 else 'samples'})" for n in range(STAGES)]
    source = "samples = channel.of('liver', 'lung').map { id -> [[id: id, note: 'x' * 50], 0] }"
    trace = traced(tmp_path_factory.mktemp("pipeline"), "\n".join([source, *calls]), declarations=stages)
    assert len(trace.nodes) > 500
    return trace


def test_a_pipeline_opens_folded_readable_and_whole(view_page, pipeline):
    view = view_page.show(pipeline)
    viewport = view.get_by_label("The DAG")
    expect(viewport.locator(".tf-vertex")).to_have_count(STAGES + 1)
    scale, is_inside = viewport.evaluate(FIT)
    assert scale >= 0.75
    assert is_inside
    view.get_by_role("button", name="Open STAGE_5").press("Enter")
    expect(view.get_by_role("button", name="process TOOL_5")).to_be_visible()
    expect(view.get_by_role("button", name="process SKIPPED_5")).to_have_count(0)
    click(view, f"Show {2 * STAGES} empty steps")
    expect(view.get_by_role("button", name="process SKIPPED_5")).to_have_count(1)
    assert viewport.evaluate(OVERLAPS) == 0
    click(view, "Fold STAGE_5")
    expect(viewport.locator(".tf-vertex")).to_have_count(STAGES + 1)


def test_a_process_is_found_by_name_and_shows_what_it_was_given(view_page, pipeline):
    view = view_page.show(pipeline)
    view.get_by_label("Find a step or channel").press_sequentially("tool_17")
    view_page.press("Enter")
    expect(view.get_by_role("button", name="process TOOL_17")).to_be_in_viewport()
    expect(view.get_by_role("group", name="Given").locator(".tf-row")).to_have_text(
        [re.compile("liver|lung")] * 2
    )
    view.get_by_role("group", name="Given").locator(".tf-row").first.click()
    expect(view.get_by_label("The item in full")).to_contain_text("depth105")


def test_the_picture_pans_and_zooms_by_keyboard_and_by_pointer(view_page, pipeline):
    viewport = view_page.show(pipeline).get_by_label("The DAG")
    vertex = viewport.locator(".tf-vertex").last
    first = vertex.bounding_box()
    viewport.press("ArrowLeft")
    assert vertex.bounding_box()["x"] == pytest.approx(first["x"] + 60, abs=1)
    viewport.drag_to(viewport, source_position={"x": 200, "y": 5}, target_position={"x": 140, "y": 5})
    assert vertex.bounding_box()["x"] == pytest.approx(first["x"], abs=1)
    viewport.press("+")
    assert vertex.bounding_box()["width"] > 1.2 * first["width"]
    viewport.press("0")
    assert viewport.evaluate(FIT)[1]


def test_flow_opens_on_a_step_with_items_and_folds_the_other_workflows(view_page, pipeline):
    view = view_page.show(pipeline)
    click(view, "Flow", "tab")
    expect(view.locator(".tf-stop[aria-current]")).to_have_text("TOOL_02")
    assert view.locator(".tf-stop").count() < 50
    view.get_by_role("button", name="STAGE_19,").click()
    expect(view.get_by_role("group", name="Gave").locator(".tf-row")).to_have_count(2)
    assert view.evaluate(OVERFLOWING) == []


def test_a_thousand_cross_linked_steps_fold_into_stretches(view_page, tmp_path):
    steps = [f"c{n} = c{n - 1}.mix(c{n * 7 // 11 - 1}).take(1)" for n in range(2, 502)]
    view = view_page.show(
        traced(tmp_path, "\n".join(["c0 = channel.of(1)", "c1 = c0", *steps])), tabs=["dag"]
    )
    viewport = view.get_by_label("The DAG")
    expect(viewport.locator(".tf-vertex")).to_have_count(10)
    assert viewport.evaluate(FIT)[0] >= 0.75
    view.get_by_label("Find a step or channel").fill("c377")
    view_page.press("Enter")
    expect(view.locator(".tf-opened")).to_contain_text("c377")


def test_a_folded_edge_says_what_left_and_what_arrived_and_the_picture_saves(view_page, tmp_path):
    process = "process all {\ninput:\nval xs\nexec:\ntrue\n}"
    view = view_page.show(
        traced(tmp_path, "all(channel.of(1, 2, 3).collect())", declarations=process), live=False
    )
    click(view, "DAG", "tab")
    click(view, "Fold operators")
    expect(view.locator(".tf-edge text")).to_have_text(["queue, 3 items", "→ value, 1 item"])
    with view_page.page.expect_download() as download:
        click(view, "Save as SVG")
    texts = [each.text for each in ElementTree.parse(download.value.path()).findall(".//{*}text")]
    assert {"channel.of", "all", "queue, 3 items"} <= set(texts)
