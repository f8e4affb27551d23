"""`run` and `rerun`, and what a host can put in place of the defaults."""

import pytest
from support.running import write_files

from teachflow.dataflow import Transcript
from teachflow.diagnostics import Source
from teachflow.interpreter.modules.provider import Plugin, PluginFunction
from teachflow.runtime.host import DEFAULT_HOST, Host
from teachflow.runtime.options import RunOptions
from teachflow.runtime.run import rerun, run

PUBLISHING = """
process WRITE {
    publishDir 'results', mode: 'copy'
    input: val n
    output: path "${n}.txt"
    script: "touch ${n}.txt"
}
workflow { names = WRITE(channel.of(1..4)).map { file -> file.name } }
"""


def greeter(scope, config):
    return lambda args, _span: (
        f"{config.setting('greetings.word', 'Hi')} {args[0]}{scope.lookup('params')['end']}"
    )


@pytest.fixture
def with_plugin(tmp_path):
    def go(script, config=""):
        write_files(tmp_path, {"nextflow.config": config})
        plugin, printed = Plugin("nf-greet", {"greet": PluginFunction(greeter)}, ["greetings"]), Transcript()
        host = Host([printed], module_providers=[plugin, *DEFAULT_HOST.module_providers])
        return run(Source("main.nf", script), RunOptions(tmp_path, params={"end": "!"}), host), printed

    return go


def test_a_plugin_supplies_functions_that_see_the_params_and_its_own_scope(with_plugin):
    result, printed = with_plugin(
        "include { greet as hello } from 'plugin/nf-greet'\n"
        "workflow { channel.of('Ada').map { name -> hello(name) }.view() }",
        "plugins { id 'nf-greet@1.0.0' }\ngreetings.word = 'Hello'",
    )
    assert result.error is None
    assert printed.stdout == "Hello Ada!\n"
    assert not [message for level, message in printed.logged if level == "warn"]


@pytest.mark.parametrize(
    ("include", "config", "code", "named"),
    [
        ("include { gret } from 'plugin/nf-greet'", "", "missing-include", "greet"),
        ("include { greet } from 'nf-core/greet'", "", "unsupported", "nf-core/greet"),
    ],
)
def test_what_no_provider_has_is_named(with_plugin, include, config, code, named):
    result, _ = with_plugin(f"{include}\nworkflow {{ println(1) }}", config)
    assert result.error.diagnostic.code == code
    assert named in result.error.render()


def test_a_provider_can_name_a_file(tmp_path):
    class Shelf:
        def find(self, include, folder):
            return tmp_path / "shelf" / f"{include.path}.nf"

    write_files(tmp_path, {"shelf/lab/maths.nf": "def twice(n) { n * 2 }"})
    script = Source("main.nf", "include { twice } from 'lab/maths'\nworkflow { twice(21) }")
    assert run(script, RunOptions(tmp_path), Host(module_providers=[Shelf()])).entry.result == 42


def test_another_history_leaves_the_launch_folder_alone(tmp_path):
    endings = []

    class InMemory:
        def __init__(self, options, trace, events):
            self.trace = trace

        def open_session(self, info, options):
            self.trace.info = info._replace(name="kept_here", session="1")

        def close_session(self, succeeded):
            endings.append(succeeded)

    host = Host(history=InMemory)
    named = run(Source("main.nf", "workflow { workflow.runName }"), RunOptions(tmp_path), host)
    run(Source("main.nf", "workflow { error('no') }"), RunOptions(tmp_path), host)
    assert (named.entry.result, endings) == ("kept_here", [True, False])
    assert not list(tmp_path.iterdir())


def test_a_rerun_changes_the_order_and_nothing_that_the_learner_keeps(tmp_path):
    def names(result):
        return list(result.trace.values_in(result.entry.variables["names"]))

    def kept():
        files = [tmp_path / ".nextflow.log", tmp_path / ".nextflow/history", *tmp_path.glob("results/*")]
        return {path: path.stat().st_mtime_ns for path in files}

    first = run(Source("main.nf", PUBLISHING), RunOptions(tmp_path, name="mine"))
    before = kept()
    one, same, other = (names(rerun(first, seed)) for seed in (1, 1, 2))
    assert one == same != other
    assert sorted(other) == sorted(names(first))
    assert (kept(), len(before)) == (before, 6)
