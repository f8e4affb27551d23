"""The Nextflow editor, in cells and in files."""

import nbformat
import pytest
from playwright.sync_api import expect
from support.course import ROOT

PROCESS = '''%%process ALIGN
cpus 2
input:
tuple val(id), path(reads)
output:
path '*.bam', emit: bam
script:
"""
# it's bash
sort -k1 "${reads} x" \\$HOME | gzip > $id.gz
"""'''
SCRIPT = '%%process P\nscript:\n"""\n'


@pytest.fixture(scope="module")
def page(shared_lab):
    return shared_lab.open("", "", "")


def words(place, kind):
    return place.locator(f".teachflow-code-{kind}")


def test_each_kind_of_word_has_its_colour(page):
    page.set_text(0, PROCESS)
    for kind, expected in {
        "Section": ["input:", "output:", "script:"],
        "Directive": ["cpus"],
        "Qualifier": ["tuple", "val", "path", "path"],
        "Option": ["emit", "-k1"],
        "Comment": ["# it's bash"],
        "Command": ["sort", "gzip"],
        "ShellVariable": ["\\$HOME"],
        "Interpolation": ["${", "reads", "}", "$id.gz"],
    }.items():
        expect(words(page.cell(0), kind)).to_have_text(expected)
    page.set_text(0, "!ls -l\nx = channel.of(8 / 2, 4 / 2).map { it.trim() =~ /a'b/ } | view")
    expect(words(page.cell(0), "Command")).to_have_text(["ls"])
    expect(words(page.cell(0), "Operator")).to_have_text(["of", "map", "view"])
    expect(words(page.cell(0), "String")).to_have_text(["/a'b/"])
    page.set_text(0, "%%python\nlambda: None")
    expect(page.cell(0).locator(".cm-line span", has_text="lambda")).to_have_css("font-weight", "700")


@pytest.mark.parametrize(
    ("before", "keys", "after"),
    [
        ("x = 1¦", ["Control+/"], "// x = 1"),
        (SCRIPT + 'echo ${x¦}\n"""', ["Control+/"], SCRIPT + '# echo ${x}\n"""'),
        (SCRIPT + '# ls¦\n"""', ["Control+/"], SCRIPT + 'ls\n"""'),
        ('%%process P\nscript:\n"ls¦"', ["Control+/"], '%%process P\nscript:\n// "ls"'),
        ("%%python\nx = 1¦", ["Control+/"], "%%python\n# x = 1"),
        ("%%writefile a.config\nx = 1¦", ["Control+/"], "%%writefile a.config\n// x = 1"),
        ("a.map { x ->¦", ["Enter", "y", "Enter", "}"], "a.map { x ->\n    y\n}"),
        ("workflow {¦}", ["Enter", "x"], "workflow {\n    x\n}"),
        ("f(a,\n    b)¦", ["Enter", "x"], "f(a,\n    b)\nx"),
        (
            SCRIPT + 'if x; then¦\n"""',
            ["Enter", "y", "Enter", "f", "i"],
            SCRIPT + 'if x; then\n    y\nfi\n"""',
        ),
        ("%%python\nfor x in y:¦", ["Enter", "x"], "%%python\nfor x in y:\n    x"),
    ],
)
def test_each_language_has_its_own_comments_and_indenting(page, before, keys, after):
    page.type_in(0, before)
    for key in keys:
        page.page.keyboard.press(key)
    assert page.texts()[0] == after


def test_the_scanner_gets_through_every_lesson_cut_off_anywhere(page):
    notebooks = [nbformat.read(path, 4) for path in ROOT.glob("notebooks/*/*.ipynb")]
    texts = [cell.source for each in notebooks for cell in each.cells if cell.cell_type == "code"]
    texts += [PROCESS, "(" * 5000, '"${' * 5000, SCRIPT + "\\", SCRIPT + "cat <<-END\n it's \\\nEND\n\r\\\\"]
    script = """async texts => {
        const { scan } = await import(new URL("/lab/extensions/teachflow/lab/editor/cell.js", location));
        const cuts = text => Array.from({length: 41}, (_, n) => text.slice(0, text.length * n / 40));
        return texts.flatMap(cuts).filter(text => scan(text).at !== text.length);
    }"""
    assert len(texts) > 300
    assert page.page.evaluate(script, texts) == []


def test_an_error_is_underlined_until_its_text_is_edited(page):
    page.set_text(1, "!true\nprintln '🐦'; channel.of(1).mpa { it }")
    page.run(1)
    underline = page.cell(1).locator(".teachflow-underline-error")
    expect(underline).to_have_text("mpa { it }")
    page.type_in(1, "!true\nprintln '🐦'; channel.of(1).ma¦ { it }")
    expect(underline).to_have_count(0)


def test_a_definition_is_underlined_only_until_the_next_run(page):
    page.set_text(1, "def half(n) { n.intdiv(2) }")
    page.set_text(2, "half('four')")
    page.run(2)
    underline = page.cell(1).locator(".teachflow-underline-error")
    expect(underline).to_have_text("intdiv(2)")
    page.run(1)
    expect(underline).to_have_count(0)


def test_edits_apply_as_one_step_and_only_to_the_text_that_they_were_made_for(page):
    page.type_in(2, "'🐦'.a.b¦")
    cell = page.page.evaluate("jupyterapp.shell.currentWidget.model.cells.get(2).id")
    edits = [{"from": 5, "to": 6, "insert": "first"}, {"from": 7, "to": 8, "insert": "last"}]
    assert not page.command("teachflow:apply-edits", cell=cell, text="other", edits=edits)
    assert not page.command("teachflow:apply-edits", cell=cell, text="'🐦'.a.b", edits=edits * 2)
    assert page.command("teachflow:apply-edits", cell=cell, text="'🐦'.a.b", edits=edits)
    assert page.texts()[2] == "'🐦'.first.last"
    page.page.keyboard.press("Control+z")
    assert page.texts()[2] == "'🐦'.a.b"


def test_files_are_highlighted_and_underlined(page):
    (page.folder / "module.nf").write_bytes(
        b"process P {\r\n  input:\r\n  val x\r\n  script:\r\n  nope\r\n}\r\n"
    )
    (page.folder / "lab.config").write_text("process {\n  cpus = 2\n}\n", encoding="utf-8")
    page.set_text(1, "include { P } from './module.nf'")
    page.run(1)
    page.command("docmanager:open", path=f"{page.folder.name}/module.nf")
    expect(words(page.page.locator(".jp-FileEditor"), "Qualifier")).to_have_text(["val"])
    expect(page.page.locator(".jp-FileEditor .teachflow-underline-error")).to_have_text("nope")
    page.command("docmanager:open", path=f"{page.folder.name}/lab.config")
    expect(words(page.page.locator(".jp-FileEditor"), "Directive")).to_have_text(["cpus"])


def test_the_terminal_finds_teachflow(page):
    page.command("terminal:create-new")
    page.page.locator(".xterm").click()
    page.page.keyboard.type(f"teachflow --version > {page.folder}/found 2>&1; exit\n")
    found = page.folder / "found"
    assert "not found" not in page.eventually(lambda: found.exists() and found.read_text(encoding="utf-8"))
