"""`-no-tools`, for a pipeline whose software and cluster are not here."""

from support.command import teachflow
from support.running import run_script, write_files

from teachflow.support.machine import usable_cpus, usable_memory

ALIGN = """
process ALIGN {
    container 'example/aligner:1'
    conda 'aligner=1'
    module 'aligner/1'
    beforeScript 'source /cluster/setup.sh'
    cpus 4096
    memory 900.TB
    output:
    tuple stdout, eval('no-such-aligner --version'), eval('echo 5')
    script:
    "no-such-aligner"
    stub:
    "printf '${task.cpus} ${task.memory.bytes}'"
}
"""
MAIN = ALIGN + "workflow { ALIGN().view { parts -> parts.join(' ') } }"
CLUSTER = """
apptainer.enabled = true
conda.enabled = true
wave.enabled = true
executor { name = 'slurm'; cpus = 1 }
process { withName: ALIGN { executor = 'lsf'; array = 10; resourceLimits = [cpus: 2048] } }
"""


def test_stubs_run_here_with_capped_requests_and_a_placeholder_for_a_failed_eval(tmp_path):
    result = run_script(MAIN, tmp_path, "-no-tools", files={"nextflow.config": CLUSTER})
    assert result.error is None
    cpus, memory, missing, present = result.stdout.split()
    assert (int(cpus), missing, present) == (usable_cpus(), "not-installed", "5")
    assert 0 < int(memory) <= usable_memory()
    assert [warning for warning in result.warnings if warning.startswith("-no-tools")]


def test_a_lower_limit_of_the_pipeline_still_holds(tmp_path):
    limited = {"nextflow.config": "process.resourceLimits = [cpus: 1, memory: 1.MB]"}
    assert run_script(MAIN, tmp_path, "-no-tools", files=limited).stdout.split()[:2] == ["1", "1048576"]


def test_its_tasks_are_reused_only_by_itself(tmp_path):
    script = "process A {\noutput: stdout\nscript: 'echo a'\n}\nworkflow { A() }"
    runs = (["-no-tools"], ["-no-tools", "-resume"], ["-resume"])
    statuses = [run_script(script, tmp_path, *flags).trace.tasks[0].status for flags in runs]
    assert statuses == ["completed", "cached", "completed"]


def test_teachflow_test_takes_the_flags_of_a_run(tmp_path):
    test = """nextflow_process {
        name "Align"
        script "align.nf"
        process "ALIGN"
        test("runs") { then { assert process.out[0][0][1] == 'not-installed' } }
    }"""
    write_files(tmp_path, {"align.nf": ALIGN, "t/a.nf.test": test, "nextflow.config": "spack.enabled = true"})
    refused = teachflow(tmp_path, "test", "t")
    assert refused.returncode == 1
    assert "-without-spack" in refused.stdout
    assert teachflow(tmp_path, "test", "-no-tools", "t", "--any", "param").returncode == 0


def test_the_command_line_never_advises_a_magic(tmp_path):
    write_files(tmp_path, {"main.nf": "workflow { sendMail(to: 'a') }"})
    refusal = teachflow(tmp_path, "run", "main.nf").stderr
    assert "Run it with Nextflow" in refusal
    assert "%" not in refusal


def test_a_process_with_no_stub_gets_placeholders_for_what_its_script_cannot_make(tmp_path):
    script = """
    process CALL {
        tag "$id"
        storeDir 'store'
        input: val id
        output: tuple path('*.{vcf,bcf}.gz'), path('logs/r[12].txt'), path('made.txt'), path('idx'), env('N')
        script: "echo real > made.txt; no-such-caller"
    }
    workflow { CALL(channel.of('a', 'b')).view { v, l, m, i, n ->
        [v.name, v.splitText(), l.name, m.text, n]
    } }
    """
    result = run_script(script, tmp_path, "-no-tools")
    assert "[a_call.vcf.gz, [], r1.txt, real\n, not-installed]" in result.stdout
    assert sum("no stub, and its script ended with status 127" in each for each in result.warnings) == 1
    assert not (tmp_path / "store").exists()


def test_a_stub_may_ask_its_tool_for_a_version_and_fails_only_on_purpose(tmp_path):
    script = "process A {\noutput: stdout\nscript: 'x'\nstub: '%s'\n}\nworkflow { A().view() }"
    assert run_script(script % "no-such-tool --version 2>&1", tmp_path, "-no-tools").stdout.split() == [
        "not-installed"
    ]
    assert (
        "The stub of `A` ended with status 1"
        in run_script(script % "mkdir .", tmp_path, "-no-tools").warnings[-1]
    )
    assert run_script(script % "exit 3", tmp_path, "-no-tools").error.diagnostic.code == "task-failed"


def test_a_stub_may_pipe_into_a_missing_tool(tmp_path):
    script = """
    process A {
        output: path 'a.gz.tbi', optional: true
        script: 'x'
        stub: 'seq 100000 | no-such-bgzip > a.gz; touch a.gz.tbi'
    }
    workflow { A().view { index -> index.name } }
    """
    config = {"nextflow.config": "process.shell = ['bash', '-e', '-o', 'pipefail']"}
    assert run_script(script, tmp_path, "-no-tools", files=config).lines == ["a.gz.tbi"]


def test_the_empty_files_of_stubs_can_be_parsed(tmp_path):
    script = """def f = file('empty')
    println([f.splitCsv(header: true), new groovy.json.JsonSlurper().parse(f)])
    println(new org.yaml.snakeyaml.Yaml().load(f))"""
    assert run_script(script, tmp_path, "-no-tools", files={"empty": ""}).lines == ["[[], [:]]", "[:]"]
    assert run_script(script, tmp_path, "-stub").error.diagnostic.code == "bad-csv"
