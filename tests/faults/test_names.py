"""Names that break a careless shell command, in a locale that knows no accents."""

import os
import subprocess
import sys

import pytest
from support.command import teachflow
from support.faults import assert_no_fault_of_ours
from support.kernel import started_kernel
from support.lessons import LESSONS, run_cells

COURSE_FOLDER = '-l\'été "de" $Zoë'
NAMES = ["two words", "it's", 'say "hi"', "café", "-n", "日本"]
PIPELINE = """
process count {
    // directives
    tag "${text.baseName}"
    publishDir "résultats d'été", mode: 'copy'
    input:
    path text
    output:
    path '*.n'
    script:
    "wc -c < ./${text} | tr -d ' ' > ./${text}.n"
}
workflow { count(channel.fromPath('-my data/*.txt')).view { file -> "${file.name} ${file.text.trim()}" } }
"""


@pytest.mark.parametrize("locale", [{"LANG": "C", "LC_ALL": "", "LC_CTYPE": ""}, {"LC_ALL": "C"}])
@pytest.mark.parametrize("directives", ["", "scratch true; stageInMode 'copy'"])
def test_a_pipeline_runs_resumes_and_is_cleaned(tmp_path, locale, directives):
    folder = tmp_path / COURSE_FOLDER
    (folder / "-my data").mkdir(parents=True)
    for name in NAMES:
        (folder / "-my data" / f"{name}.txt").write_text("12345")
    (folder / "main.nf").write_text(PIPELINE.replace("// directives", directives), encoding="utf-8")
    first = teachflow(folder, "-q", "run", "main.nf", "-with-report", **locale)
    assert sorted(first.stdout.splitlines()) == sorted(f"{name}.txt.n 5" for name in NAMES), first.stderr
    assert teachflow(folder, "run", "main.nf", "-resume", **locale).stdout.count("Cached") == len(NAMES)
    assert teachflow(folder, "clean", "-f", **locale).stdout.count("Removed") == len(NAMES)
    assert sorted(os.listdir(folder / "résultats d'été")) == sorted(f"{name}.txt.n" for name in NAMES)


def test_a_lesson_runs_in_a_course_folder_with_an_odd_name(tmp_path):
    [lesson] = [each for each in LESSONS if each.name.endswith("hello_channels")]
    assert teachflow(tmp_path, "init", "--", COURSE_FOLDER, LC_ALL="C").returncode == 0
    with started_kernel(tmp_path / COURSE_FOLDER / lesson.name, LC_ALL="C") as kernel:
        run_cells(kernel, lesson)
        for cell in ("%%exercise hello_route\nchannel.of('é')", "%progress", "%export ./-é", "%dag"):
            assert_no_fault_of_ours(kernel.run(cell))
    assert (tmp_path / COURSE_FOLDER / "progress.json").exists()


@pytest.mark.parametrize(
    "start",
    [
        "from teachflow.cli.main import main; main(['lab'])",
        "import teachflow.kernel.app as app; app.install(app.NextflowShell.instance())",
    ],
)
def test_windows_is_told_of_wsl_before_anything_that_it_lacks_is_imported(tmp_path, start):
    windows = (
        "import sys, ipykernel.kernelapp, IPython; IPython.InteractiveShell().run_cell('1')\n"
        "IPython.InteractiveShell.clear_instance()\n"
        "sys.modules.update(dict.fromkeys(['fcntl', 'resource', 'termios', 'pwd', 'grp']))\n"
        "sys.platform = 'win32'\n"
    )
    done = subprocess.run(
        [sys.executable, "-c", windows + start],
        cwd=tmp_path,
        env=os.environ | {"IPYTHONDIR": str(tmp_path)},
        capture_output=True,
        text=True,
        check=True,
    )
    assert "needs WSL" in done.stderr
