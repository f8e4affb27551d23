"""The buttons under a note's fix, in JupyterLab."""

from playwright.sync_api import expect

PLANT = """%%process PLANT
publishDir 'results'
input:
val seed
val soil
output:
path "${seed}.txt"
script:
"echo ${soil} > ${seed}.txt"
"""
ONLY_ONCE = """%%workflow
file('diary.txt') << 'sown\\n'
PLANT(channel.of('bean', 'leek'), channel.of('loam')).view { bed -> bed.name }"""
NO_COMMA = "// \U0001f331\nchannel.of(seed 'leek').view()"


def button(output, name):
    return output.get_by_role("button", name=name, exact=True)


def test_a_fix_is_tried_in_a_copy_then_applied_and_undone(lab):
    output = lab.open(PLANT, ONLY_ONCE).run(1)
    button(output, "Try this fix").click()
    outcome = output.locator(".tf-fix-outcome")
    expect(outcome).to_contain_text("the run succeeds, and the note is gone", timeout=30_000)
    expect(outcome).to_contain_text("PLANT finishes 2 tasks, and not 1.")
    expect(outcome.locator("pre")).to_contain_text("leek.txt")
    assert [path.name for path in (lab.folder / "results").iterdir()] == ["bean.txt"]
    assert (lab.folder / "diary.txt").read_text(encoding="utf-8") == "sown\n"
    assert lab.texts()[1] == ONLY_ONCE

    button(output, "Apply").click()
    expect(button(output, "Undo")).to_be_visible()
    assert lab.texts()[1] == ONLY_ONCE.replace("of('loam')", "value('loam')")
    button(output, "Undo").click()
    expect(button(output, "Apply")).to_be_visible()
    assert lab.texts()[1] == ONLY_ONCE

    lab.set_text(1, edited := ONLY_ONCE.replace("bean", "pea"))
    button(output, "Apply").click()
    expect(output).to_contain_text("has changed since")
    assert lab.texts()[1] == edited


def test_code_that_does_not_compile_is_mended_and_the_editor_can_undo_it(lab):
    output = lab.open("seed = 'bean'", NO_COMMA).run(1)
    button(output, "Try this fix").click()
    expect(output.locator(".tf-fix-outcome pre")).to_have_text("bean leek", timeout=30_000)
    button(output, "Apply").click()
    expect(button(output, "Undo")).to_be_visible()
    assert lab.texts()[1] == NO_COMMA.replace("seed ", "seed, ")
    lab.cell(1).locator(".cm-content").click()
    lab.page.keyboard.press("Control+z")
    assert lab.texts()[1] == NO_COMMA

    lab.restart()
    expect(output.locator(".tf-fix-actions")).to_have_count(0)


def test_a_module_is_mended_in_the_cell_that_writes_it(lab):
    module = "%%writefile words.nf\ndef words() { ['a' 'b'] }"
    lab.open(module, "include { words } from './words'\nprintln(words())").run(0)
    output = lab.run(1)
    button(output, "Apply").click()
    expect(button(output, "Undo")).to_be_visible()
    assert lab.texts()[0] == module.replace("'a' ", "'a', ")


def test_without_the_extension_a_fix_can_be_tried_but_has_no_apply_button(lab):
    output = lab.without_extension().open("channel.of('a' 'b').view()").run(0)
    button(output, "Try this fix").click()
    expect(output.locator(".tf-fix-outcome")).to_contain_text("the note is gone", timeout=30_000)
    expect(button(output, "Apply")).to_have_count(0)
