import gzip
import hashlib
import json
from pathlib import Path

import pytest


def passed(result):
    status, printed = result
    assert status == 0, printed
    return "'sees' PASSED" in printed


def test_a_pipeline_takes_params_and_publishes(nf_test):
    body = """
    when {
        params {
            animals = 'vole'
            outdir = "$outputDir"
        }
    }
    then {
        assert workflow.success && !workflow.failed && workflow.exitStatus == 0
        assert workflow.trace.tasks()*.name == ['SURVEY:SIGHT (1)']
        assert workflow.stdout.contains('vole')
        assert path("${params.outdir}/vole.txt").text == 'calm vole\\n'
        assert path(outputDir).list()*.name == ['vole.txt']
        assert !file("$outputDir/otter.txt").exists()
    }"""
    assert passed(nf_test("pipeline", body))


def test_a_failed_assertion_shows_its_values(nf_test):
    status, printed = nf_test("pipeline", "then { assert workflow.trace.succeeded().size() == 3 }")
    assert status == 1
    assert "workflow.trace.succeeded().size() is 2" in printed
    assert "main.nf.test:6:8" in printed
    assert "FAILURE: Executed 1 tests" in printed


def test_an_expected_failure_passes(nf_test):
    body = """
    when { params { animals = 'dragon' } }
    then {
        assert workflow.failed
        assert workflow.exitStatus == 1
        assert workflow.trace.failed().size() == 1
        assert workflow.errorReport.contains('terminated with an error exit status')
    }"""
    assert passed(nf_test("pipeline", body))


def test_a_process_gives_sorted_channels_and_topics(nf_test):
    body = '''
    when {
        process {
            """
            input[0] = channel.of('stoat', 'mink')
            """
        }
    }
    then {
        assert process.out.notes*.get(0) == ['mink', 'stoat']
        assert process.out[0] == process.out.notes
        assert process.out.absent == null
        assert topics.versions == ['1.0', '1.0']
        with(process.out.notes) {
            assert size() == 2
            assert path(get(0).get(1)).md5 == 'MD5'
        }
        with(process) { assert success }
    }'''
    body = body.replace("MD5", hashlib.md5(b"calm mink\n").hexdigest())
    assert passed(nf_test("process", body, head='process "SIGHT"\ntopics "versions"'))


def test_setup_runs_another_process_first(nf_test):
    body = """
    setup {
        run("SIGHT", alias: "FIRST") {
            script "../main.nf"
            process { "input[0] = 'hare'" }
        }
    }
    when { process { "input[0] = FIRST.out.notes" } }
    then { assert process.out[0] == ['2'] }"""
    assert passed(nf_test("process", body, head='process "MEASURE"'))


def test_a_workflow_and_a_function(nf_test):
    body = """
    when { workflow { "input[0] = channel.of('b', 'a')" } }
    then { assertContainsInAnyOrder(workflow.out.names, ['b', 'a']) }"""
    assert passed(nf_test("workflow", body, head='workflow "SURVEY"'))
    body = """
    when { function { "input[0] = 'ho'; input[1] = 2" } }
    then { assert function.result == 'HOHO' }"""
    assert passed(nf_test("function", body, head='function "shout"'))


@pytest.mark.parametrize(
    ("flags", "note"),
    [((), "wary otter"), (("--profile", "few"), "calm mink"), (("--profile", "+few"), "wary mink")],
)
def test_profiles(nf_test, flags, note):
    files = {
        "nf-test.config": 'config {\n testsDir "tests"\n profile "test"\n}',
        "nextflow.config": "profiles {\n test { params.mood = 'wary' }\n few { params.animals = 'mink' }\n}",
    }
    body = f'then {{ assert path("$launchDir/results/{note[5:]}.txt").readLines() == ["{note}"] }}'
    assert passed(nf_test("pipeline", body, *flags, files=files))


def test_params_nest_and_load_and_files_are_parsed(nf_test):
    files = {"tests/params.yaml": "animals: shrew\n", "a.json": '{"n": 1}', "a.gz": gzip.compress(b"x\ny\n")}
    body = """
    when {
        params {
            load("$baseDir/tests/params.yaml")
            site { depth = 3 }
        }
    }
    then {
        assert params.site.depth == 3 && workflow.stdout.contains('shrew')
        assert path("$baseDir/a.json").json == [n: 1]
        assert path("$baseDir/tests/params.yaml").yaml.animals == 'shrew'
        assert path("$baseDir/a.gz").linesGzip == ['x', 'y']
    }"""
    assert passed(nf_test("pipeline", body, files=files))


def test_assert_all_reports_every_failure(nf_test):
    status, printed = nf_test(
        "pipeline", "then { assertAll({ assert 1 == 2 }, { assert true }, { assert [] }) }"
    )
    assert status == 1
    assert "2 of 3 assertions failed" in printed


def test_an_earlier_run_leaves_nothing_to_pass_on(nf_test):
    check = 'then { assert path("$launchDir/results/otter.txt").exists() }'
    assert passed(nf_test("pipeline", check))
    assert nf_test("pipeline", "when { params { animals = 'vole' } }\n" + check)[0] == 1


def test_a_refusal_is_not_the_failure_that_a_test_expects(nf_test):
    files = {"nextflow.config": "wave.enabled = true"}
    status, printed = nf_test("pipeline", "then { assert workflow.failed }", files=files)
    assert status == 1
    assert "teachflow does not" in printed


@pytest.mark.parametrize(
    ("body", "flags", "message"),
    [
        ("then { assert snapshot(workflow).match() }", ("--ci",), "CI mode activated"),
        ("then { assert snapshot(1).match() && snapshot(2).match() }", (), "ids have to be unique"),
        ("then { assert snapshot(path('absent')).match() }", (), "absent not found"),
        ("when { }", (), "has no `then` block"),
        ("thne { }", (), "Did you mean `then`?"),
        ("then { assert workflow.sucess }", (), "Did you mean `success`?"),
        ("then { assert ( }", (), "main.nf.test:6"),
        ('script "absent.nf"\nthen { assert workflow.failed }', (), "absent.nf' not found"),
        ("then { assert true }", ("--tag", "other"), "No tests to execute"),
        ("then { assert true }", ("--shard",), "`--shard`"),
        ("then { assert true }", ("absent.nf.test",), "Cannot find the tests"),
    ],
)
def test_what_cannot_run_is_named(nf_test, body, flags, message):
    status, printed = nf_test("pipeline", body, *flags)
    assert status == 1
    assert message in printed


def test_a_snapshot_is_made_then_compared_then_updated(nf_test):
    def sight(mood, *flags):
        body = f"""
        when {{
            params {{ mood = '{mood}' }}
            process {{ "input[0] = 'vole'" }}
        }}
        then {{
            assert process.out.findAll {{ name, _items -> name.isInteger() }}.keySet() == ['0', '1'] as Set
            assert snapshot(process.out.notes).match()
        }}"""
        return nf_test("process", body, *flags, head='process "SIGHT"')

    def kept():
        return json.loads(Path("tests/main.nf.test.snap").read_text(encoding="utf-8"))["sees"]["content"]

    def content(mood):
        checksum = hashlib.md5(f"{mood} vole\n".encode()).hexdigest()
        return [[["vole", f"vole.txt:md5,{checksum}"]]]

    assert passed(sight("calm"))
    assert kept() == content("calm")
    assert passed(sight("calm", "--ci"))
    status, printed = sight("wild")
    assert status == 1
    assert "Different Snapshot" in printed
    assert kept() == content("calm")
    assert passed(sight("wild", "--update-snapshot"))
    assert kept() == content("wild")


def test_a_snapshot_holds_folders_and_counts_a_gz_file_by_its_content(nf_test):
    checksum = hashlib.md5(b"ACGT").hexdigest()
    kept = {
        "reads": {"content": [[f"a.gz:md5,{checksum}"], {"id": "a", "n": 1.5}]},
        "none": {"content": None},
    }
    files = {"reads/a.gz": gzip.compress(b"ACGT"), "tests/main.nf.test.snap": json.dumps(kept)}
    body = f"""then {{
        assert path("$projectDir/reads/a.gz").md5 == '{checksum}'
        assert snapshot(path("$projectDir/reads"), [id: 'a', n: 1.5]).match('reads')
        assert snapshot(null).match('none')
    }}"""
    assert passed(nf_test("pipeline", body, "--ci", files=files))


def test_a_damaged_snapshot_file_is_left_alone(nf_test):
    files = {"tests/main.nf.test.snap": "<<<<<<< HEAD"}
    status, printed = nf_test("pipeline", "then { assert snapshot(1).match() }", files=files)
    assert status == 1
    assert "Not valid JSON" in printed
    assert Path("tests/main.nf.test.snap").read_text(encoding="utf-8") == "<<<<<<< HEAD"
