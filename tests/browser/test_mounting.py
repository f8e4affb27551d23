"""A view mounted from a saved payload: with no kernel, with one that comes and goes, and from a stranger."""

import json
import re

import pytest
from playwright.sync_api import Error, expect
from support.cohort import WITHOUT_TASKS, cohort_files, run_cohort
from support.view_page import click
from support.views import MARKUP, SQUARES, payload_of, traced

from teachflow.diagnostics import Note, Source, Span
from teachflow.views.model.presenter import Presenter
from teachflow.views.widget.cell import CellView
from teachflow.views.widget.display import PAYLOAD_MIME
from teachflow.views.widget.view import View

# Presses one control of each sort on each tab, and names those that then changed nothing.
PRESS_EVERYTHING = """() => {
    const main = document.querySelector("main"), pressed = new Set(), dead = [], tags = new Set();
    const textOf = (selector) => main.querySelector(selector)?.textContent;
    const sortOf = (each) => {
        if (each.matches(".tf-tab, .tf-stop, .tf-button")) return each.dataset.focus;
        const step = each.matches(".tf-row, .tf-unfold") && textOf(".tf-stop[aria-current]");
        const sort = [each.classList[0], each.matches(".tf-task"), each.dataset.kind];
        return [textOf("[aria-selected=true]"), step, sort].join();
    };
    const idle = '[aria-current], [aria-selected=true], [aria-label^="Save as"], .tf-player *';
    const last = '.tf-tab, .tf-stop, .tf-entry, .tf-link, [title=Esc]';
    for (;;) {
        const controls = [...main.querySelectorAll("button, [role=button]")];
        const fresh = controls.filter((each) => !each.matches(idle) && !pressed.has(sortOf(each)));
        const next = fresh.findLast((each) => !each.matches(last)) ?? fresh.at(-1);
        if (!next) return { dead, pressed: pressed.size, tags: [...tags] };
        pressed.add(sortOf(next));
        const look = () => main.innerHTML + document.activeElement.dataset.focus, before = look();
        next.dispatchEvent(new MouseEvent("click", { bubbles: true }));
        if (look() === before) dead.push(next.getAttribute("aria-label") ?? next.textContent);
        for (const each of main.querySelectorAll("*")) {
            tags.add(each.localName);
            for (const name of each.getAttributeNames()) if (/^on|href|src/.test(name)) tags.add(name);
        }
    }
}"""


@pytest.fixture(scope="module")
def cohort(tmp_path_factory):
    return run_cohort(tmp_path_factory.mktemp("cohort"))


@pytest.fixture(scope="module")
def thousand(tmp_path_factory):
    return traced(tmp_path_factory.mktemp("thousand"), WITHOUT_TASKS, files=cohort_files(500, reads=False))


@pytest.mark.parametrize("name", ["cohort", "thousand"])
def test_with_no_kernel_no_control_is_dead(view_page, request, name):
    view = view_page.show(request.getfixturevalue(name), live=False, rerun=lambda seed: 1 / 0)
    found = view_page.page.evaluate(PRESS_EVERYTHING)
    assert found["pressed"] > 20
    assert found["dead"] == []
    expect(view).not_to_contain_text("kernel")


def test_a_view_asks_for_more_only_while_it_has_a_kernel(view_page, thousand):
    view = view_page.show(thousand, live=False)
    more = view.get_by_role("group", name="After").locator(".tf-more")
    while more.evaluate("each => each.localName") == "button":
        more.click()
    expect(more).to_contain_text("not saved here")
    view_page.page.evaluate("view.connect(connection)")
    rows = view.get_by_role("group", name="After").locator(".tf-row")
    before = rows.count()
    more.click()
    expect(rows.nth(before + 24)).to_be_attached()
    view_page.view.close()  # as when the kernel restarts
    more.click()
    expect(more).to_contain_text("not saved here")


def test_a_background_run_catches_up_and_is_kept(view_page, tmp_path, monkeypatch):
    shown = []

    class Output:
        def update(self, forms, **_):
            shown.append(forms[PAYLOAD_MIME])
            return self

    monkeypatch.setattr("teachflow.views.widget.display._display", Output().update)
    cell = CellView(background=True)
    view = view_page.mount(shown[0], live=True)
    expect(view).to_have_text("Starting…")
    cell.finish(traced(tmp_path, SQUARES))
    expect(view.locator(".tf-row")).to_have_count(11)
    assert view_page.page.evaluate("kept") == shown[-1]
    cell.close()


def test_the_browser_follows_a_part_as_the_kernel_does(view_page, cohort):
    presenter = Presenter(cohort)
    payload = presenter.payload()
    starts = [
        (each["key"], part)
        for each in payload["entities"]
        for part, _, _ in [([], 0, 0), *each.get("links", ())[:3]]
    ]
    script = """async ([payload, starts]) => {
        const { Run } = await import(addresses.get("model/run.js"));
        const { familyOf } = await import(addresses.get("model/lineage.js"));
        const run = new Run(JSON.parse(payload));
        return starts.map(([key, path]) => [...familyOf(run, key, path).keys()].sort());
    }"""
    found = view_page.page.evaluate(script, [json.dumps(payload), starts])
    assert found == [sorted(presenter.family(key, path)["parts"]) for key, path in starts]


# These name other parts of the payload, or choose among its kinds. Every other text becomes markup.
STRUCTURAL = {
    "tabs",
    "id",
    "key",
    "lane",
    "parents",
    "links",
    "inputs",
    "outputs",
    "tasks",
    "files",
    "keys",
    "cause",
}


def poisoned(data, field=""):
    if isinstance(data, dict):
        is_step = "outputs" in data
        return {
            name: each
            if name in STRUCTURAL and (is_step or name not in ("inputs", "files"))
            else poisoned(each, name)
            for name, each in data.items()
        }
    if isinstance(data, list):
        return [poisoned(each, field) for each in data]
    return MARKUP if isinstance(data, str) and (field != "kind" or data in ("string", "operator")) else data


def test_nothing_in_a_payload_becomes_markup_or_a_request(view_page, cohort):
    note = Note(
        "join-mismatch",
        "title",
        "cause",
        Span(Source("a", "b"), 0, 1),
        "advice",
        "fix",
        items=(1,),
        more="more",
    )
    payload = poisoned(payload_of(View(cohort, [note])))
    for preview in payload["previews"].values():
        preview["image"] = "http://127.0.0.1:9/seen.png"
    view = view_page.mount(json.dumps(payload))
    found = view_page.page.evaluate(PRESS_EVERYTHING)
    assert {"pre", "text", "dl"} <= set(found["tags"])
    assert not [
        tag for tag in found["tags"] if re.fullmatch("on.*|.*href|src|img|script|a|style|iframe", tag)
    ]
    expect(view.locator(".tf-note")).to_contain_text("<img src=x")
    assert view_page.page.evaluate("window.injected") is None


def test_a_payload_that_links_in_circles_still_opens(view_page, tmp_path):
    payload = payload_of(View(traced(tmp_path, SQUARES)))
    for entity in payload["entities"]:
        entity["parents"], entity["links"] = ["c0"], [[[0], "c0", [0, 0]]]
    payload["steps"][0]["inputs"], payload["steps"][0]["labels"] = ["channel3"], [""]
    view = view_page.mount(json.dumps(payload))
    view.locator(".tf-row").first.click()
    click(view, "DAG", "tab")
    expect(view.locator(".tf-vertex")).to_have_count(4)


@pytest.mark.parametrize("payload", ["", "null", '{"version": 2}', '{"version": 1, "lanes": 5}'])
def test_a_payload_that_cannot_be_read_is_refused_and_draws_nothing(view_page, payload):
    with pytest.raises(Error):
        view_page.mount(payload)
    expect(view_page.page.locator("main > *")).to_have_count(0)
