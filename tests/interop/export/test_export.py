"""An exported project holds what the workflow needs, nothing else, and gives the notebook's result."""

import os
from importlib.metadata import version
from pathlib import Path

import nbformat
import pytest
from support.notebooks import SHOUT, Cells

from teachflow.cli.main import main
from teachflow.dataflow import Stored, Transcript
from teachflow.diagnostics import ScriptError, Source
from teachflow.interop.export import export_notebook, export_project
from teachflow.runtime.flags import parse_flags
from teachflow.runtime.host import Host
from teachflow.runtime.options import RunOptions
from teachflow.runtime.run import run as run_pipeline

COUNT = '''%%process count_words
// one task for each text
input:
tuple val(id), path(text)

output:
path "${id}.count" // the total

script:
"""
tally ${text} > ${id}.count
"""
'''
CELLS = [
    "%%params\n// where the samples are listed\nsheet: Path = 'data/samples.csv'",
    "%%config\nprocess.cpus = 1 // enough",
    "%%writefile bin/tally\n#!/bin/sh\nwc -w < \"$1\" | tr -d ' '",
    "// a sample's name in capitals\ndef label(row) { row.id.toUpperCase() }\n\ndef unused() { 1 }",
    COUNT,
    SHOUT,
    "%%channel samples\n// one item for each row\nchannel.fromPath(params.sheet)\n"
    "    .splitCsv(header: true)\n    .map { row -> [label(row), file(row.path)] } // a tuple",
    "samples.view()",
    "%%output\ncounts {\n    path 'counts'\n}",
    "%%workflow\nmain:\n// count them\ntotals = count_words(samples)\n\npublish:\ncounts = totals",
]
DATA = {
    "data/samples.csv": "id,path\na,data/a é.txt\nb,data/b.txt\n",
    "data/a é.txt": "one two\n",
    "data/b.txt": "one two three\n",
    "data/unlisted.txt": "",
    "bin/private": "",
    "diary.txt": "",
}
EXPORTED = [
    "REQUIREMENTS.md",
    "bin/tally",
    "data/a é.txt",
    "data/b.txt",
    "data/samples.csv",
    "main.nf",
    "modules/count_words.nf",
    "modules/functions.nf",
    "nextflow.config",
]


@pytest.fixture
def cells(tmp_path):
    (tmp_path / "lesson").mkdir()
    return Cells(tmp_path / "lesson")


def put(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")


def texts(folder):
    found = (path for path in sorted(folder.rglob("*")) if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_text(encoding="utf-8") for path in found}


def run_project(folder, flags=()):
    transcript = Transcript()
    options = parse_flags(flags, RunOptions(folder)).options
    trace = run_pipeline(Source.read(folder / "main.nf"), options, Host([transcript])).trace
    assert trace.failure is None, trace.failure.error.render()
    return transcript.stdout.splitlines()


def round_trip(cells, *texts_of_cells):
    """Exports after these cells, checks that the project prints the same, and gives its files."""
    printed = cells.printed(*texts_of_cells)
    assert printed
    exported = export_project(cells.notebook, "../project")
    files = texts(exported.folder)
    assert run_project(exported.folder, exported.flags) == printed
    return files


def save(path, *sources, language="nextflow", failing=()):
    made = [
        nbformat.v4.new_code_cell(text, metadata={"tags": ["raises-exception"] * (text in failing)})
        for text in sources
    ]
    kernel = {"name": language, "display_name": language, "language": language}
    nbformat.write(nbformat.v4.new_notebook(cells=made, metadata={"kernelspec": kernel}), path)
    return str(path)


def test_a_tidy_project_with_the_same_result(cells):
    put(cells.folder, DATA)
    cells.run(*CELLS)
    project = export_project(cells.notebook, "../project").folder
    files = texts(project)
    assert list(files) == EXPORTED
    assert files["main.nf"] == (
        "params {\n"
        "    // where the samples are listed\n"
        "    sheet: Path = 'data/samples.csv'\n"
        "}\n\n"
        "include { count_words } from './modules/count_words.nf'\n"
        "include { label } from './modules/functions.nf'\n\n"
        "workflow {\n"
        "    main:\n"
        "    // one item for each row\n"
        "    samples = channel.fromPath(params.sheet)\n"
        "        .splitCsv(header: true)\n"
        "        .map { row -> [label(row), file(row.path)] } // a tuple\n\n"
        "    // count them\n"
        "    totals = count_words(samples)\n\n"
        "    publish:\n"
        "    counts = totals\n"
        "}\n\n"
        "output {\n    counts {\n        path 'counts'\n    }\n}\n"
    )
    body = "".join(f"    {line}\n" if line else "\n" for line in COUNT.splitlines()[1:])
    assert files["modules/count_words.nf"] == f"process count_words {{\n{body}}}\n"
    assert files["modules/functions.nf"] == CELLS[3].partition("\n\n")[0] + "\n"
    assert files["nextflow.config"] == "process.cpus = 1 // enough\n"
    run_project(project)
    assert (
        texts(project / "results")
        == texts(cells.folder / "results")
        == {"counts/A.count": "2\n", "counts/B.count": "3\n"}
    )


def test_the_command_exports_a_notebook_that_never_ran(cells, capsys):
    put(cells.folder, DATA)
    notebook = save(
        cells.folder / "lesson.ipynb", *CELLS, "!ls\n%dag", "%%workflow\nnope", failing=["%%workflow\nnope"]
    )
    before = texts(cells.folder)
    project = cells.folder.parent / "my project"
    assert main(["export", notebook, "-o", str(project)]) == 0
    assert "nextflow run main.nf" in capsys.readouterr().out
    assert list(texts(project)) == EXPORTED
    assert {name: text for name, text in texts(cells.folder).items() if name[0] != "."} == before
    run_project(project)
    assert texts(project / "results") == {"counts/A.count": "2\n", "counts/B.count": "3\n"}


def test_aliases_and_renamed_variables(cells):
    files = round_trip(
        cells,
        SHOUT,
        "n = 'a'\nshout(channel.of(1).map { \"$n${n}\" })\nfirst = shout.out",
        "%%channel second\ndef n = 'b'\nthird = channel.of(1).map { first -> n } | shout",
        "%%workflow\n// all three\nworkflow { first.concat(second, shout('c')).view() } // done",
    )
    assert (
        "include { shout; shout as shout_1; shout as shout_2 } from './modules/shout.nf'" in files["main.nf"]
    )
    assert "// all three\nworkflow {\n" in files["main.nf"]
    assert files["main.nf"].endswith("\n    first.concat(second, shout('c')).view()\n} // done\n")


def test_a_cell_that_changed_a_name_since_replaced(cells):
    changing = "x = x.map { n -> n + 1 }\ny = x.map { n -> n * 10 }"
    round_trip(cells, "x = channel.of(1)", changing, "x = channel.of(5)", "%%workflow\nx.concat(y).view()")


@pytest.mark.parametrize(
    "script",
    [
        '"""\n#!/usr/bin/env python3\nfor line in ${lines.inspect()}.split():\n    print(line)\n"""',
        '"""\ncat <<END\n${lines}\n  indented\nEND\n"""',
        '"""\necho "${lines}\nmore"\n"""',
        '"""echo \'a\n  b\'"""',
        "'''\ncat <<END\nfixed\n  text\nEND\n'''",
    ],
)
def test_indenting_never_changes_a_script(cells, script):
    process = f"%%process show\ninput:\nval lines\noutput:\nstdout\nscript:\n{script}"
    round_trip(cells, process, "text = '''a\nb'''", "%%workflow\nshow(text).view()")


def test_named_workflows_types_and_typed_processes(cells):
    files = round_trip(
        cells,
        SHOUT,
        "nextflow.enable.types = true\nrecord Sample { id: String }\ndef usual() { 'a' }",
        "%%params\nid: String = usual()",
        "%%process name_of\ninput:\nsample: Sample\noutput:\nsample.id\nscript:\n'true'",
        "%%workflow both\ntake:\nsamples: Channel<Sample>\nemit:\nshout(name_of(samples))",
        "%%workflow\nboth(channel.of(record(id: params.id))).view()",
    )
    assert "include { shout } from '../modules/shout.nf'" in files["workflows/both.nf"]
    assert "enable.types" not in files["modules/shout.nf"]


def test_local_modules_templates_and_configuration_come_along(cells):
    put(
        cells.folder,
        {
            "nextflow.config": "includeConfig 'conf/base.config'\n",
            "conf/base.config": "params.word = 'base'\nprofiles { test { params.list = 'data/test.txt' } }",
            "conf/other.config": "",
            "data/test.txt": "x\n",
            "lib/say/templates/say.sh": "cat ${projectDir}/assets/word.txt",
            "lib/say/main.nf": "include { same } from '../same'\n"
            "process say {\ninput:\nval x\noutput:\nstdout\nscript:\ntemplate same('say.sh')\n}",
            "lib/same.nf": "def same(x) { x }",
            "lib/unused.nf": "",
            "assets/word.txt": "hello",
        },
    )
    files = round_trip(
        cells,
        "%%writefile tests/notes.txt\nkept",
        "%%writefile broken.nf\nprocess {",
        "// from the lab\ninclude { say } from './lib/say'",
        '%%params --papermill\n{"extra": {"n": 1.5, "s": "it\'s"}}',
        "%%workflow -resume -profile test --flag 'a b'\nprintln([params.word, params.extra, params.flag])\n"
        "say(channel.fromPath(params.list)).view()",
    )
    assert sorted(files) == [
        "REQUIREMENTS.md",
        "assets/word.txt",
        "conf/base.config",
        "data/test.txt",
        "lib/same.nf",
        "lib/say/main.nf",
        "lib/say/templates/say.sh",
        "main.nf",
        "nextflow.config",
        "tests/notes.txt",
    ]
    assert "// from the lab\ninclude { say } from './lib/say'" in files["main.nf"]


@pytest.mark.parametrize(
    ("statements", "carried"),
    [
        ("channel.fromFilePairs('data/*_{1,2}.fq')", ["data/s_1.fq", "data/s_2.fq"]),
        ("dir = 'data'\nchannel.fromPath(\"${projectDir}/${dir}/a.txt\")", ["data/a.txt"]),
        ("channel.of(file('data') / 'a.txt')", ["data/a.txt"]),
        ("channel.of(projectDir.resolve('data/b.txt'))", ["data/b.txt"]),
        ("channel.of('a').map { id -> file(\"data/${id}.txt\") }", ["data/a.txt"]),
        ("channel.of('data/b.txt', 'data').map { name -> file(name) }", ["data/b.txt"]),
        ("file('data/a.txt').resolveSibling('b.txt')", ["data/a.txt", "data/b.txt"]),
        ("channel.fromPath('ref/*.csv').map { s -> s.parent / s.text }", ["ref/deep/x.fa", "ref/sheet.csv"]),
        ("channel.of('data/*.fq').flatMap { glob -> files(glob) }", ["data/s_1.fq", "data/s_2.fq"]),
        ("channel.fromPath('results/old.txt')", ["results/old.txt"]),
        ("channel.of(file('ref/deep'))", ["ref/deep/x.fa"]),
        ("channel.of('data/a.txt', 'ref')", []),
        ("channel.of(file('results'), file('.'))", []),
    ],
)
def test_only_the_data_that_it_reads(cells, statements, carried):
    names = ["data/a.txt", "data/b.txt", "data/s_1.fq", "data/s_2.fq", "ref/deep/x.fa", "results/old.txt"]
    put(cells.folder, dict.fromkeys(names, "") | {"ref/sheet.csv": "deep/x.fa"})
    cells.run(f"%%workflow\n{statements}")
    assert export_project(cells.notebook, "out").files == [
        "main.nf",
        "nextflow.config",
        *carried,
        "REQUIREMENTS.md",
    ]


def test_what_stays_behind_is_named(cells):
    put(cells.folder.parent, {"shared.txt": ""})
    cells.run("%%workflow\nchannel.fromPath(['../shared.txt', 'gone/*.txt'])")
    report = export_project(cells.notebook, "out").render()
    assert "shared.txt lies outside the notebook's folder" in report
    assert "nothing here matches gone/*.txt" in report


def test_a_pasted_script_is_written_as_it_stands(cells):
    script = "// mine\ndef f() { 1 }\nworkflow { println f() }\n"
    assert round_trip(cells, SHOUT, f"%%nextflow\n{script}")["main.nf"] == script


def test_a_channel_from_python_is_named_and_nothing_is_written(cells, capsys):
    cells.notebook.give("numbers", Stored([1]))
    cells.run("more = numbers.map { n -> n }", "%%workflow\nmore.view()")
    with pytest.raises(ScriptError, match="`numbers`, made in Python"):
        export_project(cells.notebook, "out")
    notebook = save(
        cells.folder / "n.ipynb", "numbers = teachflow.channel([1])", "%%workflow\nnumbers", language="python"
    )
    assert main(["export", notebook, "-o", str(cells.folder / "out")]) == 1
    assert "`numbers`, made in Python" in capsys.readouterr().err
    assert not (cells.folder / "out").exists()


def test_nothing_is_overwritten_unasked(cells):
    cells.run(SHOUT, "%%workflow\nshout('a')")
    project = export_project(cells.notebook, "out").folder
    export_project(cells.notebook, "out")
    put(cells.folder, {"mine.nf": "edited"})
    (project / "main.nf").unlink()
    (project / "main.nf").symlink_to(cells.folder / "mine.nf")
    (project / "modules/shout.nf").unlink()
    with pytest.raises(ScriptError, match=r"would overwrite files in .*: main\.nf"):
        export_project(cells.notebook, "out")
    assert not (project / "modules/shout.nf").exists()
    export_project(cells.notebook, "out", force=True)
    assert "workflow {" in texts(project)["main.nf"]
    assert (cells.folder / "mine.nf").read_text(encoding="utf-8") == "edited"


def test_force_sets_aside_only_what_no_export_wrote(cells):
    cells.run(SHOUT, "%%workflow\nshout('a')")
    project = export_project(cells.notebook, "out").folder
    put(project, {"nextflow.config": "// mine"})
    cells.run("%%workflow\nshout('b')")
    report = export_project(cells.notebook, "out", force=True).render()
    assert "shout('b')" in texts(project)["main.nf"]
    assert texts(cells.folder / "set-aside") == {"1/out/nextflow.config": "// mine"}
    assert "set-aside/1/out/nextflow.config" in report


def test_exporting_into_the_notebooks_folder_twice_gives_one_project(cells):
    put(cells.folder, {"nextflow.config": "params.a = 1\n"})
    cells.run("%%config\nparams.b = 2", "%%workflow\nprintln([params.a, params.b])")
    export_project(cells.notebook, ".", force=True)
    first = texts(cells.folder)
    assert first["set-aside/1/nextflow.config"] == "params.a = 1\n"
    export_project(cells.notebook, ".", force=True)
    assert texts(cells.folder) == first
    elsewhere = export_project(cells.notebook, "../project").folder
    assert texts(elsewhere)["nextflow.config"] == "params.a = 1\n\nparams.b = 2\n"

    put(cells.folder, {"nextflow.config": first["nextflow.config"] + "params.c = 4\n"})
    cells.edit(0, "%%config\nparams.b = 3")
    cells.at(1)
    export_project(cells.notebook, ".", force=True)
    settings = [line for line in texts(cells.folder)["nextflow.config"].splitlines() if "=" in line]
    assert settings == ["params.a = 1", "params.c = 4", "params.b = 3"]


def test_the_command_sets_files_aside_beside_a_notebook_that_never_ran(cells):
    put(cells.folder, {"main.nf": "// mine"})
    notebook = save(
        cells.folder / "n.ipynb", "%%writefile a.txt\na", "%%config\nparams.b = 2", "%%workflow\nprintln 1"
    )
    for _ in range(2):
        assert main(["export", notebook, "-o", str(cells.folder), "--force"]) == 0
    assert texts(cells.folder / "set-aside") == {"1/main.nf": "// mine"}
    assert texts(cells.folder)["nextflow.config"].count("params.b") == 1


@pytest.mark.parametrize(
    ("script", "needs"),
    [
        ("sort a | wc -l # python3 is not used\necho 'or; git' \"a | git\" > /dev/null", []),
        (
            "#!/usr/bin/env python3\nimport os, yaml\ngit = 1",
            ["as python3", "PyYAML==", "the Python installed"],
        ),
        (
            "python - <<END\nfrom yaml import load\ngit\nEND",
            ["as python", "PyYAML==", "the Python installed"],
        ),
        ("python3 -c 'import json'", ["as python3", "the Python installed"]),
        (
            "plot ${projectDir}/fit.py",
            ["as python3", "install nbformat==", "PyYAML==", "the Python installed"],
        ),
        (
            'A=1 papermill a \\\n  pytest && echo "\\$(git log)"',
            ["Programs: git, papermill", "the papermill installed"],
        ),
    ],
)
def test_it_says_what_software_it_needs(cells, script, needs):
    files = {
        "bin/plot": "#!/usr/bin/env python3\nimport rich\n",
        "bin/rich.py": "import yaml as y\n",
        "bin/unused": "#!/usr/bin/env python3\nimport pandas\n",
        "fit.py": "import nbformat.v4\n",
    }
    put(cells.folder, files)
    notebook = save(
        cells.folder / "n.ipynb", f'%%process work\nscript:\n"""\n{script}\n"""', "%%workflow\nwork()"
    )
    exported = export_notebook(Path(notebook), cells.folder / "out")
    for text in (exported.render(), texts(exported.folder)["REQUIREMENTS.md"]):
        assert "Nextflow 26.04.6" in text
        assert [need for need in needs if need not in text] == []
        assert ("Programs" in text) == any("Programs" in need for need in needs)
        assert (f"PyYAML=={version('PyYAML')}" in text) == ("PyYAML==" in needs)
        assert ("Python" in text) == ("the Python installed" in needs)
        assert "pandas" not in text
        assert "rich==" not in text


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (os.fspath, "Cannot read"),
        (lambda path: path.write_text("[1]", encoding="utf-8"), "is not a Jupyter notebook"),
        (lambda path: save(path, "x = 1"), "no entry workflow"),
        (
            lambda path: save(path, "%%workflow\nprintln 1", "%%workflow\nnope"),
            "code cell 2:2:1: `nope` is not",
        ),
    ],
)
def test_a_notebook_that_cannot_be_exported(tmp_path, capsys, make, message):
    make(tmp_path / "n.ipynb")
    assert main(["export", str(tmp_path / "n.ipynb"), "-o", str(tmp_path / "out")]) == 1
    assert message in capsys.readouterr().err


@pytest.mark.parametrize("label", ["", "main:\n"])
def test_a_workflow_may_only_publish_what_earlier_cells_made(cells, label):
    cells.run(SHOUT, "loud = shout('a').view()", "%%output\nloud {\n    path 'loud'\n}")
    assert "nothing under `main:`" in cells.error(f"%%workflow\n{label}publish:\nloud = channel.of(1)")
    cells.run(f"%%workflow\n{label}publish:\nloud = loud")
    exported = export_project(cells.notebook, "../project")
    assert texts(exported.folder)["main.nf"].count("main:") == 1
    assert "A" in "".join(run_project(exported.folder))


def test_a_missing_module_is_named_and_not_only_its_process(tmp_path, capsys):
    texts = ("%%writefile a.txt\na", "include { FIT } from './gone.nf'", "%%workflow\nFIT()")
    notebook = save(tmp_path / "n.ipynb", *texts)
    assert main(["export", notebook, "-o", str(tmp_path / "out")]) == 1
    assert str(tmp_path / "gone.nf") in capsys.readouterr().err
