"""The forms that need no kernel."""

import re

import pytest
from support.cohort import run_cohort
from support.views import MARKUP, SQUARES, Parsed, counted, quoted, traced

from teachflow.diagnostics import Note, Source, Span
from teachflow.views.static import (
    chip,
    definition_card,
    note_cards,
    run_picture,
    step_picture,
    table,
    timeline,
)


def test_a_run_lists_each_step_with_its_items_and_where_they_came_from(tmp_path):
    picture = run_picture(traced(tmp_path, SQUARES))
    page = Parsed(picture.html)
    assert "evens queue · 2 items#1\u20024 ← #2#2\u200216 ← #4✕ 2 dropped" in page.text
    assert page.tags.count("del") == 2
    assert picture.text.splitlines()[-2:] == ["collect()", "    (value, 1 item): [4, 16]"]


def test_a_run_lists_its_tasks_and_published_files(tmp_path):
    text = Parsed(run_picture(counted(tmp_path)).html).text
    assert "2 tasks: 2 completed" in text
    assert "results/one.n ← count (one)" in text


def test_wide_items_are_tables_that_show_what_each_step_did_and_open_in_full(tmp_path):
    text = Parsed(run_picture(run_cohort(tmp_path)).html).text
    assert re.search(r"by donor\sadds meta and bam\s+pairs queue · 4 items", text)
    assert re.search(r"#\d +'DONOR02' +{.*02_TUMOUR.bam +{.*02_NORMAL.bam +← left #\d, right #\d", text)
    assert (
        "donor:'DONOR04', tissue:'normal', site:'ghent', platform:'illumina'], file(DONOR04_NORMAL.bam)]"
        in text
    )


@pytest.mark.parametrize(
    ("count", "last"),
    [
        (99, "c99 queue · 9 items#1\u2002100 ← #1#2\u2002101 ← #2and 7 more"),
        (300, "c300 (queue, 9 items): 301, …"),
    ],
)
def test_a_long_run_keeps_every_step_with_fewer_rows(tmp_path, count, last):
    steps = "\n".join(f"c{n + 1} = c{n}.map {{ n -> n + 1 }}" for n in range(count))
    text = Parsed(run_picture(traced(tmp_path, f"c0 = channel.of(1..9)\n{steps}")).html).text
    assert text.count("map { n -> n + 1 }") == count
    assert text.endswith(last)


def test_only_what_an_untrusted_notebook_keeps_is_used(tmp_path):
    html = run_picture(traced(tmp_path, SQUARES)).html
    assert not {"svg", "style", "script"} & set(Parsed(html).tags)
    assert "var(" not in html


def test_a_quiz_picture_does_not_give_its_operator_away(tmp_path):
    trace = traced(tmp_path, "channel.of(1, 1, 2).unique()")
    hidden, named = (step_picture(trace, trace.nodes[1], hide_name=hide) for hide in (True, False))
    assert "unique" in named.html
    assert "unique" not in hidden.html + hidden.text
    assert "seen before" not in hidden.html
    assert hidden.text == "before: (queue, 3 items): 1, 1, 2\nstep: ?\nafter: (queue, 2 items): 1, 2"


def test_markup_stays_text(tmp_path):
    trace = traced(tmp_path, f"channel.of({quoted(MARKUP)}).filter {{ false }}")
    span = Span(Source(MARKUP, MARKUP), 0, len(MARKUP))
    forms = [
        run_picture(trace).html,
        step_picture(trace, trace.nodes[1]).html,
        chip(MARKUP),
        note_cards([Note("code", MARKUP, MARKUP, span, MARKUP, MARKUP)]).html,
        definition_card("process", MARKUP, [MARKUP], []).html,
        table([MARKUP], [[MARKUP]]).html,
        timeline({MARKUP: [(MARKUP, 0, 1)]}).html,
    ]
    for page in map(Parsed, forms):
        assert "img" not in page.tags
        assert '<img src=x onerror="window.injected=1">&amp;' in page.text


def test_a_table_has_an_aligned_text_form():
    assert table(["id", "items"], [["1", chip(["a", 2])], ["100", "<b>"]]).text == (
        "id   items\n1    ['a', 2]\n100  <b>"
    )
    assert table(["id"], [], empty="No jobs.").text == "No jobs."


def test_timelines_share_one_scale():
    picture = timeline({"loop": [("a", 10, 12), ("b", 12, 14)], "flow": [("a", 0, 2), ("b", 0, 2)]})
    assert "loop: 2 tasks in 4.0 s, at most 1 at once" in picture.text
    assert "flow: 2 tasks in 2.0 s, at most 2 at once" in picture.text
    assert picture.html.count("width:50.0%") == 4


def test_a_timeline_from_a_trace_file(tmp_path):
    path = tmp_path / "trace.tsv"
    assert timeline({"flow": str(path)}).text == f"First run the cells above that write {path}."
    path.write_text("name\tstart\tcomplete\na\t1000\t3000\nb\t2000\t4000\nc\t2000\t-\n", encoding="utf-8")
    assert "flow: 2 tasks in 3.0 s, at most 2 at once" in timeline({"flow": str(path)}).text


def test_a_picture_of_a_join_says_which_input_is_which(tmp_path):
    trace = traced(tmp_path, "channel.of(1).join(channel.of(1, 2))")
    text = Parsed(step_picture(trace, trace.nodes[-1], hide_name=True).html).text
    assert "left:  queue · 1 item" in text
    assert "right:  queue · 2 items" in text
