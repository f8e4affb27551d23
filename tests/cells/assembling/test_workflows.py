"""`%%workflow`: one script, assembled from the cells and run afresh."""

from support.notebooks import SHOUT, Cells

WRITE = '%%process write\ninput:\nval word\noutput:\npath "${word}.txt"\nscript:\n"touch ${word}.txt"'


def test_it_reruns_only_the_statements_behind_the_channels_it_names(cells):
    cells.run(SHOUT, "words = channel.of('a')\nwords.view()\nunused = shout('z')\nprintln 'hi'")
    outcome = cells.run("%%workflow\nwords.map { w -> w + '!' }.view()")
    assert (outcome.lines, outcome.statuses) == (["a!"], [])


def test_each_statement_keeps_the_meaning_that_it_has_on_the_page(cells):
    cells.run(SHOUT, "words = channel.of('Ab')", "loud = shout(words)", "words = channel.of('Cd')")
    outcome = cells.run(SHOUT.replace("a-z A-Z", "A-Z a-z"), "%%workflow\nloud.view()")
    assert (outcome.lines, outcome.statuses, outcome.codes) == (["AB"], ["completed"], [])
    outcome = cells.run("%%workflow\nloud.concat(shout(words)).view()")
    assert (outcome.lines, outcome.codes) == (["ab", "cd"], ["redefined"])


def test_it_leaves_no_names(cells):
    cells.run("words = channel.of('a')", "%%workflow\nwords = channel.of('b')\nmore = words")
    assert cells.printed("words.view()") == ["a"]
    assert "more" not in cells.notebook.scope.variables


def test_a_process_that_two_cells_call_is_aliased_and_keeps_its_configuration(cells):
    cells.run("%%config\nprocess { withName: shout { tag = 'configured' } }", SHOUT)
    cells.run("a = shout('a')", "channel.of('b') | shout\nb = shout.out")
    outcome = cells.run("%%workflow\nshout('c')\na.concat(b, shout.out).view()")
    assert outcome.lines == ["A", "B", "C"]
    names = sorted(task.name for task in outcome.result.trace.tasks)
    assert names == ["shout (configured)", "shout_1 (configured)", "shout_2 (configured)"]


def test_included_and_named_workflows_are_aliased_too(cells):
    cells.run("%%writefile lib/echo.nf\nprocess echo {\ninput:\nval x\noutput:\nval x\nscript:\n'true'\n}")
    cells.run("include { echo as same } from './lib/echo'", "%%workflow twice\ntake:\nx\nemit:\nsame(x)")
    cells.run("a = twice(same(1))", "b = twice(same(2))")
    assert cells.printed("%%workflow\na.concat(b).view()") == ["1", "2"]


def test_each_cell_keeps_its_own_variables(cells):
    cells.run(
        "n = 2\ndef tmp = channel.of(1)\na = tmp.map { x -> x * n }",
        'n = 3\ndef tmp = channel.of(10)\nb = tmp.map { x -> "${x * n} $n" }',
    )
    assert cells.printed('%%workflow\nn = 4\na.concat(b).view { x -> "$x $n" }') == ["2 4", "30 3 4"]


def test_a_closure_sees_what_its_cell_ended_with(cells):
    cells.run("n = 1\na = channel.of(10).map { x -> x * n }\nn = 2")
    assert cells.printed("a.view()") == cells.printed("%%workflow\na.view()") == ["20"]


def test_a_workflow_that_changes_a_variable_leaves_an_earlier_closure_its_own(cells):
    cells.run("n = 1", "a = channel.of(10).map { x -> x * n }")
    assert cells.printed("%%workflow\nn = n + 1\na.view { x -> x + n }") == ["12"]


def test_a_parameter_may_share_its_name_with_a_channel_of_another_cell(cells):
    cells.run("reads = channel.of('r')", "pairs = reads.map { r -> [1, r] }")
    assert cells.printed("%%workflow\npairs.map { id, reads -> reads }.view()") == ["r"]


def test_names_that_take_turns(cells):
    cells.run("a = channel.of(1)", "b = a.map { n -> n + 1 }", "a = b.map { n -> n * 10 }")
    assert cells.printed("%%workflow\na.concat(b).view()") == ["20", "2"]


def test_a_cell_that_changed_a_name_does_not_change_its_replacement(cells):
    cells.run("x = channel.of(1)", "x = x.map { n -> n + 1 }\ny = x.map { n -> n * 10 }", "x = channel.of(5)")
    assert cells.printed("%%workflow\nx.concat(y).view()") == ["5", "20"]


def test_it_takes_a_whole_block_or_includes_above_its_body(cells):
    cells.run(SHOUT, "%%writefile m.nf\ndef word() { 'm' }")
    assert cells.printed("%%workflow\nworkflow {\n  shout('a').view()\n}") == ["A"]
    assert cells.printed("%%workflow\ninclude { word } from './m'\nshout(word()).view()") == ["M"]


def test_a_pasted_script_runs_alone(cells):
    cells.run("words = channel.of('a')", "%%params\nn: Integer = 1")
    script = "params.n = 2\ndef own() { params.n }\nworkflow { println own() }"
    assert cells.printed(script) == cells.printed(f"%%workflow\n{script}") == ["2"]
    assert cells.printed(f"%%nextflow --n 3\n{script}") == ["3"]
    assert cells.printed("println params.n") == ["1"]
    assert "sees no name from other cells" in cells.error("workflow { words.view() }")
    assert "runs alone" in cells.error("own()")


def test_precedence_of_params(cells):
    show = "println params.who"
    cells.run("%%params\nwho: String = 'default'")
    seen = cells.printed(show)
    (cells.folder / "nextflow.config").write_text("params.who = 'file'", encoding="utf-8")
    seen += cells.printed(show)
    seen += cells.printed("%%config\nparams.who = 'cell'", show)
    seen += cells.printed('%%params --papermill\n{"who": "papermill"}', show)
    seen += cells.printed(f"%%workflow --who '*_{{1,2}} $x'\n{show}")
    seen += cells.printed(f"%%workflow\n{show}")
    assert seen == ["default", "file", "cell", "papermill", "*_{1,2} $x", "papermill"]


def test_a_block_replaces_the_whole_of_the_last(cells):
    cells.run("%%params\na: Integer = 1", "%%config\nparams.c = 3", "%%params\nb: Integer = 2", "%%config\n")
    assert cells.notebook.params() == {"b": 2}
    assert "cannot be mixed with the params block" in cells.error("params.c = 3")
    cells.run("%forget params", "params.a = 1\nparams.b = 2", "params.a = 3")
    assert cells.notebook.params() == {"a": 3, "b": 2}


def test_a_broken_configuration_keeps_the_last_one(cells):
    cells.run("%%config\nparams.n = 1")
    assert "missing.config" in cells.error("%%config\nincludeConfig 'missing.config'")
    assert cells.notebook.params() == {"n": 1}


def test_a_required_param_stops_only_what_needs_it(cells):
    cells.run("%%params\ninput: Path", "a = channel.of(1)")
    assert "Parameter `input` is required" in cells.error("%%workflow\na.view()")


def test_the_output_block_joins_a_workflow_that_publishes(cells):
    cells.run(WRITE, "made = write('a')", "%%output\nfiles {\n  path 'texts'\n}", "%%workflow\nmade.view()")
    assert not (cells.folder / "results").exists()
    cells.run("%%workflow\nmain:\nprintln 1\npublish:\nfiles = made")
    assert (cells.folder / "results/texts/a.txt").exists()
    assert "'files' was declared in the output block" in cells.error(
        "%%workflow\nmain:\nx = made\npublish:\nx = x"
    )


def test_resume_means_this_notebooks_last_workflow(tmp_path):
    mine, other = Cells(tmp_path, title="mine.ipynb"), Cells(tmp_path, title="other.ipynb")
    resume = "%%workflow -resume\nshout('a')"
    assert mine.run(SHOUT, resume).statuses == ["completed"]
    mine.run("loud = shout('a')")
    assert other.run(SHOUT, resume).statuses == ["completed"]
    assert mine.run(resume).statuses == ["cached"]
    other.run("%%workflow\nprintln 'no tasks'")
    assert Cells(tmp_path, title="mine.ipynb").run(SHOUT, resume).statuses == ["cached"]


def test_typed_definitions_follow_the_flag(cells):
    typed = "%%process double_it\ninput:\nn: Integer\noutput:\nn * 2\nscript:\n'true'"
    assert "nextflow.enable.types" in cells.error(typed)
    assert cells.printed("nextflow.enable.types = true", typed, "%%workflow\ndouble_it(2).view()") == ["4"]
