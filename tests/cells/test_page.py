"""A cell's meaning depends on the page, and never on the order in which cells were run."""

import gc
import weakref

import pytest
from support.notebooks import SHOUT, Cells

from teachflow.cells import Notebook
from teachflow.cells.reading import part
from teachflow.dataflow import CancelToken
from teachflow.runtime.host import Host

NOT_RUN = "It had not run in this kernel"
WHISPER = SHOUT.replace("a-z A-Z", "A-Z a-z")


@pytest.fixture
def page(tmp_path):
    return lambda *texts: Cells(tmp_path, *texts)


def test_what_a_cell_needs_runs_first_in_page_order_and_only_once(page):
    cells = page(SHOUT, "b = channel.of('b')", "unused = shout('z')", "a = shout('a')", "a.concat(b).view()")
    outcome = cells.at(4)
    assert (outcome.lines, outcome.ran_first) == (["A", "b"], [f"b: {NOT_RUN}", f"a: {NOT_RUN}"])
    assert cells.at(4).ran_first == []


@pytest.mark.parametrize("magic", ["%%channel", "%%workflow"])
def test_going_back_sees_the_definitions_above(page, magic):
    call = f"{magic}\nshout(params.word).view()"
    cells = page("%%params\nword: String = 'Ab'", SHOUT, call, "%%params\nword: String = 'Cd'", WHISPER, call)
    assert [cells.at(number).lines for number in (5, 3, 4, 2, 5)] == [["cd"], [], [], ["AB"], ["cd"]]


def test_an_edit_counts_without_being_run(page):
    cells = page(SHOUT, "a = channel.of('Ab')", "b = shout(a)", "c = b.map { s -> s + '!' }", "c.view()")
    assert cells.at(4).lines == ["AB!"]
    cells.edit(0, WHISPER)
    assert cells.stale() == {2: "`shout` has changed.", 3: "`b` is stale.", 4: "`c` is stale."}
    outcome = cells.at(4)
    assert (outcome.lines, outcome.ran_first) == (["ab!"], ["b: `shout` has changed", "c: `b` has changed"])
    assert cells.stale() == dict.fromkeys((2, 3), "It has since run again for a cell below.")
    cells.edit(1, "a = channel.of('X')")
    assert cells.at(4).ran_first[0] == "a: Its code has changed"


def test_a_moved_cell_changes_what_a_name_means(page):
    cells = page("x = 1", "x = 2", "println x")
    assert cells.at(2).lines == ["2"]
    cells.page[:2] = cells.page[1::-1]
    assert cells.at(2).lines == ["1"]


@pytest.mark.parametrize(
    ("first", "again", "show", "expected"),
    [
        ("x = channel.of(1)", "x = x.map { n -> n * 2 }", "x.view()", "2"),
        ("list = [1]", "list << 3", "println list", "[1, 3]"),
        ("n = 1", "if (n > 5) { n = 0 }", "println n", "1"),
        ("n = 1", "if (false) { n = 0 }", "println n", "1"),
    ],
)
def test_a_cell_gives_one_result_however_often_it_runs(page, first, again, show, expected):
    cells = page(first, again, show, f"%%workflow\n{show}")
    assert [cells.at(1).codes for _ in range(3)] == [[]] * 3
    assert cells.at(2).lines == cells.at(3).lines == [expected]


def test_a_rerun_to_the_same_result_makes_nothing_stale(page):
    cells = page(SHOUT, "a = channel.of('x')", "b = shout(a)", "b.view()", "%%workflow\nb.view()")
    for number in (3, 4, 1, 0):
        cells.at(number)
    assert cells.stale() == {}
    cells.edit(1, "a = channel.of('y')")
    assert cells.stale().keys() == {2, 3, 4}


def test_only_the_definitions_params_and_configuration_that_a_cell_uses_count(page):
    say = '%%process say\noutput:\nstdout\nscript:\n"echo ${word()}"'
    params = "%%params\nn: Integer = 1\nm: Integer = 1"
    cells = page(
        params, "%%config\n", "def word() { 'a' }", say, "n = params.n", "m = params.m", "s = say()", "k = 1"
    )
    for number in range(8):
        cells.at(number)
    cells.edit(0, params.replace("m: Integer = 1", "m: Integer = 2\nextra: String = 'x'"))
    cells.edit(2, "def word() { 'b' }")
    assert cells.stale() == {5: "`params.m` has changed.", 6: "`word` has changed."}
    cells.edit(1, "%%config\nparams.n = 2")
    assert cells.stale().keys() == {4, 5, 6}


@pytest.mark.parametrize(
    ("maker", "reader", "expected"),
    [
        ("x = channel.of(1)", "x.view()", ["1"]),
        ("x = channel.of(1)", "x = x.map { n -> n + 1 }.view()", ["2"]),
        ("x = channel.of(1)", "%%workflow\nx.view()", ["1"]),
        (SHOUT, "shout('a').view()", ["A"]),
        ("%%params\nn: Integer = 3", "println params.n", ["3"]),
    ],
)
def test_a_name_from_below_or_a_deleted_cell_means_its_last_run(page, maker, reader, expected):
    cells = page(reader, maker)
    assert cells.at(0).lines != expected
    cells.at(1)
    for where in ("below the cell", "by a cell that is gone"):
        for _ in range(2):
            outcome = cells.at(0)
            assert (outcome.lines, outcome.codes) == (expected, ["not-above"])
            assert where in outcome.result.notes[0].title
        del cells.page[1:]


def test_the_note_reaches_a_cell_further_down(page):
    cells = page("a = 1", "b = a + 1", "println b")
    cells.at(2)
    del cells.page[0]
    outcome = cells.at(1)
    assert (outcome.lines, outcome.codes, outcome.ran_first) == (["2"], ["not-above"], [])


def test_a_name_below_that_never_ran_is_pointed_to(page):
    error = page("x.view()", "%%channel x\nchannel.of(1)").at(0).result.error
    assert "It is defined below, in cell [%%channel x]" in error.render()


def test_a_params_block_below_does_not_reach_a_cell_that_gives_its_own(page):
    cells = page("%%workflow --n 5\nprintln params.n", "%%params\nn: Integer = 1\nneeded: Path")
    cells.at(1)
    outcome = cells.at(0)
    assert (outcome.lines, outcome.codes) == (["5"], [])


@pytest.mark.parametrize(
    ("good", "bad", "reader"),
    [
        (SHOUT, SHOUT.replace("input:", "input"), "shout('a')"),
        ("x = 1", "x = (1", "println x"),
        ("x = 1", "%%channel x\n(1", "%%workflow\nprintln x"),
        ("%%params\nn: Integer = 1", "%%params\nn: Integer = = 1", "println params.n"),
    ],
)
def test_a_broken_definition_stops_only_what_needs_it_unless_it_is_meant_to_fail(page, good, bad, reader):
    cells = page(good, bad, reader, "println 'other'")
    assert cells.at(2).result.error.diagnostic.span.source.name.startswith(f"cell [{bad.splitlines()[0]}]")
    assert cells.at(3).lines == ["other"]
    cells.page[1] = cells.page[1]._replace(meant_to_fail=True)
    assert cells.at(2).result.ok


def test_a_cell_that_was_meant_to_fail_counts_once_it_is_mended(page):
    cells = page("x = nope", "println x")
    cells.page[0] = cells.page[0]._replace(meant_to_fail=True)
    assert "tagged `raises-exception`" in cells.at(1).result.error.render()
    cells.edit(0, "x = 1")
    cells.at(0)
    outcome = cells.at(1)
    assert (outcome.lines, outcome.codes, outcome.ran_first) == (["1"], [], [])


def test_a_failure_in_a_cell_that_runs_first_stops_the_rest(page):
    outcome = page("a = channel.of(0).map { n -> 1 / n }", "b = a.count()", "b.view()").at(2)
    assert "Division by zero" in outcome.result.error.render()
    assert len(outcome.ran_first) == 1


def test_an_interrupt_keeps_the_cells_that_had_finished(page):
    cells, cancel = page("a = channel.of(1)", "b = a.count()", "b.view()"), CancelToken()

    def runner(plan, work):
        if "b" in plan.cell_run.place.binds:
            cancel.cancel()
        return work(Host(cancel=cancel))

    cells.notebook.turn_to(cells.page, "2")
    assert cells.notebook.execute("b.view()", runner).interrupted
    assert cells.at(2).ran_first == [f"b: {NOT_RUN}"]


def test_a_cell_that_runs_first_publishes_and_changes_nothing(page, tmp_path):
    process = "%%process P\npublishDir 'out', mode: 'copy'\noutput:\npath 'a'\nscript:\n'echo new > a'"
    cells = page(
        process, "made = P()\nfile('log').append('x')", "%%workflow\nP()", "made.view { f -> f.text }"
    )
    assert cells.at(3).lines[0] == "new"
    assert not (tmp_path / "out").exists()
    assert not (tmp_path / "log").exists()
    cells.at(1)
    assert (tmp_path / "out/a").exists()


def test_forget_hides_a_name_from_the_cells_below(page):
    cells = page(SHOUT, "a = channel.of('x')", "a.view()", "%forget a shout", "a.view()", "shout('x')")
    assert cells.at(2).lines == ["x"]
    assert "`%forget a` removed it" in cells.at(4).result.error.render()
    assert "`shout` is not defined" in cells.at(5).result.error.render()


def test_a_channel_and_a_process_replace_each_other(cells):
    cells.run(SHOUT, "shout = channel.of(1)")
    assert cells.printed("shout.view()") == ["1"]
    assert cells.printed(SHOUT, "shout('a').view()") == ["A"]


def test_a_channel_cell_takes_flags(page):
    stubbed = SHOUT + "\nstub:\n'printf stub'"
    config = "%%config\nprofiles { other { params.word = 'p' } }"
    calls = (
        f"%%channel x {flags}\nshout(params.word).view()"
        for flags in ("-stub", "--word f", "-profile other", "-resume")
    )
    cells = page("params.word = 'w'", config, stubbed, *calls, "%%workflow\nshout('other')")
    assert [cells.at(number).lines[-1] for number in (3, 4, 5, 6)] == ["stub", "F", "P", "W"]
    cells.at(7)
    assert page(*(cell.text for cell in cells.page)).at(6).statuses == ["cached"]


def test_a_long_page_is_parsed_once(page, monkeypatch):
    cells = page("c0 = channel.of(0)", *(f"c{n + 1} = c{n}.map {{ n -> n + 1 }}" for n in range(300)))
    assert cells.printed("%%workflow\nc300.view()") == cells.printed("c300.view()") == ["300"]
    parsed, read = [], part.read_contents
    monkeypatch.setattr(
        part, "read_contents", lambda cell, typed: parsed.append(1) or read(cell, typed=typed)
    )
    cells.edit(0, "c0 = channel.of(1)")
    assert (len(cells.stale()), len(parsed)) == (302, 1)


@pytest.mark.parametrize("has_ids", [True, False])
def test_reruns_let_go_of_their_traces(page, tmp_path, has_ids):
    texts = ["base = channel.of(1)", "base = base.map { n -> n }", "%%workflow\nbase.view()", "base.view()"]
    cells, notebook = page(*texts), Notebook(tmp_path)

    def run_all():
        results = (
            cells.at(at).result if has_ids else notebook.execute(text) for at, text in enumerate(texts)
        )
        return [weakref.ref(result.trace) for result in results]

    first = run_all()
    run_all()
    gc.collect()
    assert [trace() for trace in first] == [None] * len(texts)


@pytest.mark.parametrize(
    ("cell", "fix"),
    [("ls data", "!ls data"), ("cd data", "%cd data"), ("nextflow run main.nf", "!teachflow run main.nf")],
)
def test_a_shell_command_in_a_cell_is_told_how_to_run(cells, cell, fix):
    assert f"`{fix}`" in cells.error(cell)
