"""`teachflow lint`, as a user runs it."""

import re

from support.command import teachflow
from support.running import write_files

RISKY = "process SHOW {\n    input:\n    path doc\n\n    script:\n    \"cat '${doc}'\"\n}\n"


def test_warnings_and_notes_leave_the_status_at_zero(tmp_path):
    main = "include { SHOW } from './modules/show'\nworkflow { SHOW(Channel.fromPath('*')) }\n"
    write_files(tmp_path, {"main.nf": main, "modules/show.nf": RISKY})
    done = teachflow(tmp_path, "lint", "main.nf")
    assert done.returncode == 0
    assert "Warn  main.nf:2:17: The use of `Channel`" in done.stdout
    assert done.stdout.count("note[quoted-path] modules/show.nf:6:11: ") == 1
    assert done.stdout.endswith(" 1 file had 1 warning\n 1 file had 1 note\n 2 files had no errors\n")
    assert not (tmp_path / "work").exists()


def test_errors_of_every_file_are_listed_once_in_nextflows_layout(tmp_path):
    files = {
        "a.nf": "include { f } from './b'\nworkflow { println(missing) }\n",
        "b.nf": "def f() { True }\n",
        "conf/base.config": "process.cpus = cores\n",
        "work/ab/left.nf": "not nextflow at all",
        "notes.txt": "nor this",
    }
    write_files(tmp_path, files)
    done = teachflow(tmp_path, "lint", ".", "b.nf")
    assert done.returncode == 1
    assert (
        "Error a.nf:2:20: `missing` is not defined\n"
        "│   2 | workflow { println(missing) }\n"
        "╰     |                    ^^^^^^^\n"
    ) in done.stdout
    assert done.stdout.count("Error b.nf:1:11") == done.stdout.count("note[python-habit] b.nf:1:11") == 1
    assert done.stdout.endswith(" 3 files had 3 errors\n 1 file had 1 note\n")


def test_a_module_that_does_not_parse_is_reported_once_with_its_note(tmp_path):
    write_files(tmp_path, {"a.nf": "include { f } from './b'\n", "b.nf": "# old\ndef f() { 1 }\n"})
    lines = teachflow(tmp_path, "lint", "-o", "concise", ".").stdout.splitlines()
    assert [line.split()[:2] for line in lines[:3]] == [
        ["Error", "b.nf:1:1:"],
        ["note[python-habit]", "b.nf:1:1:"],
        ["Linting", "complete!"],
    ]


def test_what_teachflow_would_refuse_is_no_error_and_hides_nothing(tmp_path):
    main = "include { check } from 'plugin/nf-tool'\nworkflow { check(Tools.name(), '${params.x}') }\n"
    write_files(tmp_path, {"main.nf": main, "lib/Tools.groovy": ""})
    done = teachflow(tmp_path, "lint", ".")
    assert done.returncode == 0
    assert "of the plugin `nf-tool`" in done.stdout
    assert "does not load Groovy classes" in done.stdout
    assert "note[single-quotes]" in done.stdout


def test_config_files_get_notes(tmp_path):
    write_files(tmp_path, {"nextflow.config": "outputDir = '${params.out}/all'\n"})
    assert 'outputDir = "${params.out}/all"' in teachflow(tmp_path, "lint", ".").stdout


def test_a_topic_that_no_process_writes_is_found_without_running(tmp_path):
    write_files(tmp_path, {"main.nf": "workflow { channel.topic('logs').view() }\n"})
    assert "note[unknown-topic]" in teachflow(tmp_path, "lint", ".").stdout


def test_exclude_and_odd_names(tmp_path):
    write_files(tmp_path, {"-é b.nf": "println(1)\n", "old/bad.nf": "(("})
    done = teachflow(tmp_path, "lint", "-exclude", "old", ".", LANG="C")
    assert (done.returncode, done.stdout) == (0, "Linting complete!\n 1 file had no errors\n")


def test_bad_input_gets_a_clear_error(tmp_path):
    write_files(tmp_path, {"lesson.ipynb": "{}"})
    for words, said in [
        ([], "No input files were specified"),
        (["absent.nf"], "absent.nf: No such file or directory"),
        (["lesson.ipynb"], "teachflow export"),
        (["-format", "."], "does not have the `lint` option `-format`"),
        (["--explain", "join-droped"], "Did you mean `join-dropped`?"),
    ]:
        done = teachflow(tmp_path, "lint", *words)
        assert done.returncode == 1
        assert said in done.stderr


def test_explain_prints_an_entry_or_lists_them(tmp_path):
    said = teachflow(tmp_path, "lint", "--explain", "join-dropped").stdout
    assert said.startswith("note[join-dropped] Items found no partner\n")
    assert "    depths.join(channel.of(['pond', 'frog'])).view()" in said
    assert "\nnot-above  " in teachflow(tmp_path, "lint", "--explain").stdout


def test_many_files_give_one_report_however_they_are_shared_among_processes(tmp_path):
    files = {
        f"m{n:03}.nf": "include { SHOW } from './show'\n" + "workflow { nope }\n" * (n % 60 == 0)
        for n in range(120)
    }
    write_files(tmp_path, {**files, "show.nf": RISKY})
    done = teachflow(tmp_path, "lint", "-o", "concise", ".")
    places = re.findall(r"(\w+)\.nf:", done.stdout)
    assert (done.returncode, places) == (1, ["m000", "m060", "show"])
    assert done.stdout.endswith(" 2 files had 2 errors\n 1 file had 1 note\n 119 files had no errors\n")
    (tmp_path / "m100.nf").unlink()
    done = teachflow(tmp_path, "lint", *files)
    assert (done.returncode, done.stderr) == (1, f"{tmp_path}/m100.nf: No such file or directory\n")
