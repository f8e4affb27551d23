"""`teachflow lint --fix` on old scripts: each then prints what it printed under Nextflow's old parser.

The cases use the directives of tests/support/cases.py, and these:

    //keeps text       the rewritten script holds the text
    //left words       the command lists something that it left, in these words
    //too-old          the old parser of 26.04 refuses the original too
"""

import codecs
import re
import subprocess
from pathlib import Path

import pytest
from support.cases import read_cases
from support.command import environment, teachflow
from support.nextflow import needs_nextflow
from support.running import write_files

CASES = read_cases(Path(__file__).with_name("old_scripts.nf"))
OLD = "params.n = 1\nfor (n in [1]) {\n    println n\n}\n"


def claims(case, kind):
    return re.findall(rf"(?m)^//{kind} (.*)", "\n".join(case.lines))


def lay_out(case, folder):
    script = "".join(f"{line}\n" for line in case.lines if not re.match(r"//[a-z|]", line))
    write_files(folder, {"main.nf": script, **{name: "".join(lines) for name, lines in case.files.items()}})


def lines_of(done):
    assert done.returncode == 0, done.stdout + done.stderr
    return sorted(filter(None, done.stdout.splitlines()))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_case(case, tmp_path):
    lay_out(case, tmp_path)
    done = teachflow(tmp_path, "lint", "--fix", ".")
    script = (tmp_path / "main.nf").read_text()
    left = [line for line in done.stdout.splitlines() if line.startswith("Left ")]
    assert all(text in script for text in claims(case, "keeps")), script
    assert all(any(words in line for line in left) for words in claims(case, "left")), done.stdout
    assert bool(left) == bool(done.returncode) == (not case.out), done.stdout + script
    if case.out:
        assert lines_of(teachflow(tmp_path, "-q", "run", "main.nf", USER="me")) == sorted(case.out), script
    assert not teachflow(tmp_path, "lint", "--diff", ".").stdout


@pytest.mark.parametrize("case", [pytest.param(c, id=c.name, marks=needs_nextflow) for c in CASES if c.out])
def test_nextflow_prints_the_same_before_and_after(case, tmp_path):
    def nextflow(parser):
        variables = environment(
            NXF_SYNTAX_PARSER=parser, NXF_OFFLINE="true", NXF_HOME=str(tmp_path), USER="me"
        )
        command = ["nextflow", "-q", "run", "main.nf"]
        return subprocess.run(
            command, cwd=tmp_path, env=variables, capture_output=True, text=True, timeout=120
        )

    lay_out(case, tmp_path)
    if "//too-old" not in case.lines:
        assert lines_of(nextflow("v1")) == sorted(case.out)
    teachflow(tmp_path, "lint", "--fix", ".")
    assert lines_of(nextflow("v2")) == sorted(case.out)


def test_diff_changes_nothing_and_is_a_patch_of_what_fix_does(tmp_path):
    for name in ("patched", "fixed"):
        write_files(tmp_path / name, {"main.nf": OLD.rstrip()})
    patch = teachflow(tmp_path / "patched", "lint", "--fix", "--diff", "main.nf").stdout
    assert [path.name for path in (tmp_path / "patched").iterdir()] == ["main.nf"]
    subprocess.run(["git", "apply"], cwd=tmp_path / "patched", input=patch, text=True, check=True)
    teachflow(tmp_path / "fixed", "lint", "--fix", "main.nf")
    assert (
        (tmp_path / "patched/main.nf").read_text() == (tmp_path / "fixed/main.nf").read_text() != OLD.rstrip()
    )


def test_the_original_is_kept_and_the_file_stays_as_it_was_saved(tmp_path):
    saved = codecs.BOM_UTF8 + OLD.replace("\n", "\r\n").encode()
    (tmp_path / "main.nf").write_bytes(saved)
    (tmp_path / "main.nf").chmod(0o755)
    assert "The originals are in set-aside/1/" in teachflow(tmp_path, "lint", "--fix", ".").stdout
    assert (tmp_path / "set-aside/1/main.nf").read_bytes() == saved
    fixed = (tmp_path / "main.nf").read_bytes()
    assert fixed.startswith(codecs.BOM_UTF8) and b".each {" in fixed
    assert fixed.count(b"\n") == fixed.count(b"\r\n")
    assert (tmp_path / "main.nf").stat().st_mode & 0o777 == 0o755


@pytest.mark.parametrize(
    ("saved", "words"),
    [(f"// café\n{OLD}".encode("latin-1"), "UTF-8"), (f"{OLD}println(1 2)\n".encode(), "is unchanged")],
)
def test_a_file_that_cannot_be_checked_is_not_touched(tmp_path, saved, words):
    (tmp_path / "main.nf").write_bytes(saved)
    done = teachflow(tmp_path, "lint", "--fix", "main.nf")
    assert done.returncode and words in done.stdout + done.stderr
    assert (tmp_path / "main.nf").read_bytes() == saved
