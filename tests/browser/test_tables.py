"""Before and after on samples with meta maps: tables, differences, following a part, and other orders."""

import re

import pytest
from playwright.sync_api import expect
from support.cohort import SCRIPT, WITHOUT_TASKS, cohort_files, run_cohort
from support.running import write_files
from support.view_page import BROKEN_WORDS, OVERFLOWING, click, open_step
from support.views import traced


@pytest.fixture(scope="module")
def cohort(tmp_path_factory):
    return run_cohort(tmp_path_factory.mktemp("cohort"))


def panel(view, title):
    return view.get_by_role("group", name=title, exact=True).last


def walk(view):
    """Opens each step in turn, by keyboard."""
    stops = view.locator(".tf-stop")
    view.locator(".tf-stop[aria-current]").press("Home")
    for place in range(stops.count()):
        expect(stops.nth(place)).to_be_focused()
        expect(stops.nth(place)).to_have_attribute("aria-current", "step")
        yield stops.nth(place).inner_text()
        view.page.keyboard.press("ArrowRight")


def test_in_jupyterlab_each_step_shows_all_its_items_at_once_and_no_word_breaks(lab):
    write_files(lab.folder, cohort_files())
    lab.set_size(1280, 800)
    lab.open(SCRIPT)
    lab.page.evaluate("jupyterapp.shell.expandLeft()")
    view = lab.run(0).locator(".tf-root")
    expect(view.locator(".tf-stop")).to_have_count(12, timeout=30_000)
    room = lab.page.locator(".jp-WindowedPanel-outer").first.bounding_box()["height"]
    for step in walk(view):
        assert view.bounding_box()["height"] <= room, step
        assert view.evaluate(OVERFLOWING) == [], step
        assert view.locator(".tf-more").count() == 0, step
        assert view.locator(".tf-stacked").count() == 0, step
    lab.set_size(800)
    expect(view.locator(".tf-stacked")).to_have_count(1)
    for step in walk(view):
        assert view.evaluate(BROKEN_WORDS) + view.evaluate(OVERFLOWING) == [], step


def test_a_join_shows_its_key_and_what_it_added_and_folds_the_rest(view_page, cohort):
    view = view_page.show(cohort)
    open_step(view, "join")
    after = panel(view, "After")
    expect(view.locator(".tf-phrase")).to_have_text(["by donor", "+adds meta and bam"])
    expect(after.locator(".tf-form")).to_have_text("4 \u00d7 [donor, meta, bam, +meta, +bam]")
    row = after.locator(".tf-row", has_text="'DONOR03'")
    expect(row.locator("[data-role=added]").last).to_have_text("…03_NORMAL.bam")
    expect(row).not_to_contain_text("illumina")
    after.get_by_role("button", name="Show the fields of meta").last.click()
    expect(row).to_contain_text("'normal'")


def test_an_item_opens_in_full_and_its_path_leads_to_each_step_by_keyboard(view_page, cohort):
    view = view_page.show(cohort, live=False)
    open_step(view, "groupTuple")
    panel(view, "After").locator(".tf-row", has_text="'ghent'").press("Enter")
    expect(view.get_by_label("Its route")).to_contain_text("task4 tasks")
    view.get_by_role("button", name=re.compile("^Follow .*: file DONOR04_NORMAL.bam$")).press("Enter")
    trail = view.get_by_label("Its route")
    expect(trail.locator(".tf-gist")).to_have_text(
        [
            "sheet.csv",
            "{DONOR04_NORMAL +6}",
            "DONOR04_NORMAL_L002_R{1,2}_001.fastq",
            "ALIGN (DONOR04_NORMAL)",
            *["DONOR04_NORMAL.bam"] * 3,
            "results/DONOR04_NORMAL.bam",
        ]
    )
    expect(panel(view, "Before").locator(".tf-row.tf-lit")).to_have_count(1)
    trail.get_by_role("button", name="splitCsv").press("Enter")
    expect(view.locator(".tf-row:focus")).to_contain_text("04_NORMAL")
    view_page.press("Enter")
    expect(view.get_by_label("The item in full")).to_contain_text("'reads/DONOR04_NORMAL_L002_R2_001.fastq'")
    view_page.press("Escape")
    expect(view.get_by_label("Details")).to_have_count(0)


def test_a_click_on_a_file_in_a_group_follows_that_file_alone(view_page, cohort):
    view = view_page.show(cohort)
    open_step(view, "groupTuple")
    panel(view, "After").locator(".tf-line", has_text="01_TUMOUR.bam").click()
    expect(view.locator(".tf-wire.tf-lit")).to_have_count(1)
    expect(view.locator(".tf-preview")).to_contain_text("@DONOR01_TUMOUR")


def test_a_process_with_many_outputs_shows_those_that_are_read_and_offers_the_rest(view_page, tmp_path):
    outputs = "\n".join(f"tuple val(meta), val({n}), emit: out{n}" for n in range(9))
    process = f"process many {{\ninput:\nval meta\noutput:\n{outputs}\nexec:\ntrue\n}}"
    body = "many(channel.of([id: 'sample' * 10]))\nkept = many.out.out7\nkept.count()"
    gave = panel(view_page.show(traced(tmp_path, body, declarations=process)), "Gave")
    expect(gave.locator(".tf-lane-name")).to_have_text(["out0", "kept"])
    gave.get_by_role("button", name="out4").press("Enter")
    expect(gave.locator(".tf-lane-name")).to_have_text(["out0", "out4", "kept"])


def test_an_item_of_another_shape_stands_out(view_page, tmp_path):
    body = "channel.of(1..99).map { n -> n == 70 ? [n] : [[id: 'sample' * 9, n: n], file('a.bam')] }"
    expect(view_page.show(traced(tmp_path, body)).locator(".tf-odd")).to_have_text("≠ shape[70]")


def test_one_sample_is_found_among_a_thousand_at_every_step(view_page, tmp_path):
    view = view_page.show(traced(tmp_path, WITHOUT_TASKS, files=cohort_files(500, reads=False)))
    view.get_by_label("Find an item").fill("donor417_t")
    expect(panel(view, "After").get_by_role("status")).to_have_text("1 of 1,000 matches")
    panel(view, "After").locator(".tf-row").press("Enter")
    expect(view.get_by_label("Its route")).to_contain_text("splitCsv{DONOR417_TUMOUR +6}")
    expect(panel(view, "Before").locator("[data-element][data-lit]")).to_contain_text(["417_TUMOUR"] * 2)
    open_step(view, "splitCsv")
    expect(panel(view, "After").locator(".tf-row.tf-lit .tf-place")).to_have_text("833")


def test_a_group_too_large_to_send_opens_page_by_page(view_page, tmp_path):
    view = view_page.show(
        traced(tmp_path, "channel.of(1..1000).map { n -> ['key', \"sample $n\"] }.groupTuple()")
    )
    panel(view, "After").locator(".tf-row").press("Enter")
    tree = view.get_by_label("The item in full")
    tree.get_by_role("button", name="Open [1]").click()
    for _ in range(2):
        with_more = tree.get_by_role("button", name=re.compile("more…"))
        before = with_more.inner_text()
        with_more.click()
        expect(tree).not_to_contain_text(before)
    expect(tree.locator(".tf-twig").last).to_have_text("[999]'sample 1000'")


def test_another_order_names_the_task_that_gets_the_wrong_file(view_page, tmp_path):
    def run(seed):
        return run_cohort(tmp_path, "--by_arrival", seed=seed)

    view = view_page.show(run(7), rerun=run)
    click(view, "⇅ Try another order")
    view_page.press("Enter")
    finding = view.locator(".tf-banner li").first
    expect(finding).to_have_text(
        re.compile(r"CALL_VARIANTS \(DONOR0\d\) now gets DONOR0\d_NORMAL.bam, not DONOR")
    )
    donor = re.search(r"DONOR0\d", finding.inner_text())[0]
    click(finding, "Show")
    expect(view.get_by_label("Details").locator("h4")).to_contain_text(f"CALL_VARIANTS ({donor})")
