"""Plugins that teachflow lacks."""

import pytest
from support.running import run_script

INCLUDE = "include { shout as loud } from 'plugin/nf-hello'\n"


def test_a_run_that_calls_nothing_of_it_goes_on_with_one_warning(tmp_path):
    config = {"nextflow.config": "plugins { id 'nf-hello@1.0' }\nhello.word = 'hi'"}
    result = run_script(INCLUDE + "workflow { println(false ? loud() : 'fine') }", tmp_path, files=config)
    assert result.lines == ["fine"]
    (warning,) = result.warnings
    assert "`nf-hello`" in warning


@pytest.mark.parametrize(
    "use", ["loud('a')", "channel.loud('a')", "channel.of(1).loud()", "channel.of(1) | loud()"]
)
def test_a_function_factory_or_operator_is_refused_by_name(tmp_path, use):
    found = run_script(f"{INCLUDE}workflow {{\n{use}\n}}", tmp_path).error.diagnostic
    assert (found.code, found.span.line) == ("unsupported", 3)
    assert "`shout` of the plugin `nf-hello`" in found.message
