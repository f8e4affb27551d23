import pytest
from support.running import run_script

OLD_FILE = """
process AGE {
    publishDir 'by_directive', mode: 'copy'

    output:
    path 'box'

    script:
    'mkdir box && touch -t 200001010000 box/old.txt'
}
workflow {
    main:
    boxes = AGE()

    publish:
    boxes = boxes
}
output {
    boxes {
        mode 'copy'
    }
}
"""


@pytest.mark.parametrize("wanted", [True, False])
def test_copy_attributes_keeps_the_time_of_last_change(tmp_path, wanted):
    config = f"workflow.output.copyAttributes = {str(wanted).lower()}"
    assert run_script(OLD_FILE, tmp_path, files={"nextflow.config": config}).error is None
    made = next((tmp_path / "work").rglob("old.txt")).stat().st_mtime
    for folder in ("by_directive", "results"):
        assert ((tmp_path / folder / "box/old.txt").stat().st_mtime == made) is wanted


@pytest.mark.parametrize(("name", "value"), [("NXF_SYNTAX_PARSER", "v1"), ("NXF_FILE_ROOT", "/data")])
def test_a_variable_that_is_not_honoured_is_named(tmp_path, monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    result = run_script("println(1)", tmp_path)
    assert result.lines == ["1"]
    assert any(name in warning for warning in result.warnings)


def test_a_value_for_an_executors_scope_is_refused(tmp_path):
    files = {"nextflow.config": "executor.'$local' = 2"}
    result = run_script("process P {\n script:\n 'true'\n}\nworkflow { P() }", tmp_path, files=files)
    assert result.error.diagnostic.code == "config-scope"
