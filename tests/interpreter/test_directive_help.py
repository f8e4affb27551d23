import pytest

from teachflow.diagnostics import Source
from teachflow.interpreter.process import DIRECTIVES, describe
from teachflow.syntax import parse_script

REFUSED = {"secret": "unsupported", "array": "job-array"}


@pytest.mark.parametrize("name", DIRECTIVES)
def test_each_directives_example_is_accepted(run, name):
    example = DIRECTIVES[name].example
    result = run(
        f"process P {{\n{example}\ninput:\nval sample\nscript:\n'true'\n}}\nworkflow {{ P(1) }}", "-preview"
    )
    assert example.startswith(name)
    assert (result.error and result.error.diagnostic.code) == REFUSED.get(name)


def test_describe_gives_each_line_as_written():
    text = "process P {\ninput:\ntuple val(id),\n    path(reads)\noutput:\nstdout emit: log\nscript:\n''\n}"
    [definition] = parse_script(Source("main.nf", text)).declarations
    assert describe(definition) == (["tuple val(id), path(reads)"], ["stdout emit: log"])
