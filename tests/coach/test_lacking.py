"""`lint` reports what a run would refuse."""

import pytest
from support.coaching import coached
from support.command import teachflow
from support.running import write_files

MAIN = """workflow {
    new groovy.xml.XmlSlurper()
    java.time.ZoneId.of('UTC')
    new groovy.yaml.YamlBuilder()
}"""


def test_a_class_that_teachflow_lacks_is_reported(tmp_path):
    write_files(tmp_path, {"main.nf": MAIN})
    said = teachflow(tmp_path, "lint", ".").stdout
    assert "the class `groovy.xml.XmlSlurper`" in said
    assert "the class `java.time.ZoneId`" in said
    assert "the class `groovy.yaml" not in said


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("new groovy.json.JsonSlurpr()", "new groovy.json.JsonSlurper()"),
        ("groovy.json.JsonOutpt.toJson(1)", "groovy.json.JsonOutput.toJson(1)"),
        ("[] as java.util.Lsit", "[] as java.util.List"),
    ],
)
def test_a_misspelt_class_does_not_compile_though_its_line_never_runs(wrong, right, tmp_path):
    result, [note] = coached(f"if (false) {{\n    println({wrong})\n}}", tmp_path)
    assert result.error.diagnostic.code == "undefined-name"
    assert note.fix == f"println({right})"


def test_a_class_that_teachflow_lacks_is_refused_only_when_it_is_reached(tmp_path):
    assert not coached("if (false) { println(new java.util.TreeMap()) }", tmp_path)[0].error
