"""What case files cannot say of params and configuration: notebook options, events and endings."""

from teachflow.dataflow.events import ParamGivenAsText, UndefinedParamRead
from teachflow.diagnostics import Source
from teachflow.interpreter.config import FRAGMENT

FLAKY = """
process FLAKY {
    errorStrategy 'ignore'
    script:
    'exit 1'
}
workflow { FLAKY() }
"""


def test_a_notebook_fits_between_the_config_file_and_the_flags(run):
    result = run(
        "println(params)",
        "--d",
        "flag",
        files={"nextflow.config": "params { a = 'file'; b = 'file'; c = 'file'; d = 'file' }"},
        config_cell=Source("cell", "params { b = params.a + ' and cell'; c = 'cell'; d = 'cell' }"),
        preset_params={"c": "preset", "d": "preset"},
    )
    assert sorted(result.stdout.strip("[]\n").split(", ")) == [
        "a:file",
        "b:file and cell",
        "c:preset",
        "d:flag",
    ]


def test_a_params_block_ignores_presets_that_it_does_not_declare(run):
    result = run(
        "params { n: Integer = 1 }\nworkflow { println(params) }", preset_params={"n": 2, "other": 3}
    )
    assert result.lines == ["[n:2]"]


def test_an_exploring_cell_needs_only_the_params_that_it_reads(run):
    block = "params { sheet: Path\n n: Integer = 1 }\n"
    assert run(block + "workflow { println(params.n) }", policy=FRAGMENT).lines == ["1"]
    reading = run(block + "workflow { println(params.sheet) }", policy=FRAGMENT)
    assert reading.error.diagnostic.code == "required-param"


def test_text_that_replaces_another_kind_of_default_is_noticed(run):
    script = "params.n = 1\nparams.name = 'a'\nparams.sheet = null\nparams.kept = 2\nworkflow { println(1) }"
    flags = ["--n", "2", "--name", "b", "--sheet", "s", "--trim", "false"]
    found = run(script, *flags, files={"nextflow.config": "params.trim = true"}).trace.placed_events(
        ParamGivenAsText
    )
    assert [(span.text, event._asdict()) for event, span in found] == [
        ("params.n = 1", {"name": "n", "value": "2", "default": 1}),
        ("params.trim = true", {"name": "trim", "value": "false", "default": True}),
    ]


def test_a_converted_param_is_not_noticed(run):
    script = "params { n: Integer = 1 }\nworkflow { println(1) }"
    assert not run(script, "--n", "2", files={"nextflow.config": "params.n = 5"}).trace.events(
        ParamGivenAsText
    )


def test_an_undefined_param_is_reported_once_at_its_place(run):
    result = run("params.genome = 'rat'\nworkflow {\nprintln(params.genom)\nprintln(params.genom)\n}")
    ((event, span),) = result.trace.placed_events(UndefinedParamRead)
    assert (event.name, event.known, span.line) == ("genom", ["genome"], 3)
    assert len(result.warnings) == 1


def test_a_selector_for_a_process_that_is_never_called_draws_no_warning(run):
    script = "process IDLE {\nscript:\n'true'\n}\nworkflow { println(1) }"
    result = run(script, files={"nextflow.config": "process { withName: IDLE { cpus = 1 } }"})
    assert (result.lines, result.warnings) == (["1"], [])


def test_fail_on_ignore(run):
    assert run(FLAKY).run.exit_status == 0
    assert run(FLAKY, files={"nextflow.config": "workflow.failOnIgnore = true"}).run.exit_status == 1


def test_cleanup_removes_task_folders_after_success(run):
    script = "process P {\nscript:\n'true'\n}\nworkflow { P() }"
    kept = run(script).trace.tasks[0].work_dir
    removed = run(script, files={"nextflow.config": "cleanup = true"}).trace.tasks[0].work_dir
    assert (kept.exists(), removed.exists()) == (True, False)


def test_a_faulty_handler_is_logged_and_the_next_still_runs(run):
    result = run("workflow.onComplete { [].frist() }\nworkflow.onComplete { println('next') }")
    (logged,) = (message for level, message in result.transcript.logged if level == "error")
    assert logged.startswith("Failed to invoke `workflow.onComplete` event handler")
    assert "frist" in logged
    assert (result.lines, result.run.exit_status) == (["next"], 0)


def test_a_handler_can_fail_the_run(run):
    result = run("workflow.onComplete { error('too few') }")
    assert (result.error.diagnostic.message, result.run.exit_status) == ("too few", 1)


def test_a_file_that_is_not_utf8_is_named(run):
    message = run(
        "println(1)", files={"nextflow.config": b"params.place = 'caf\xe9'"}
    ).error.diagnostic.message
    assert "nextflow.config: line 1 is not UTF-8" in message
