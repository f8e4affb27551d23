"""`lint` reports what a run would refuse."""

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
