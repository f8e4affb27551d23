import json

import pytest
import yaml
from support.running import write_files

from teachflow.cli.main import main

CONFIG = """
outputDir = 'out'
process {
    memory = 2.GB
    withName: 'ALIGN|SORT' { cpus = { 2 * task.attempt } }
}
params.lanes = [1, 2]
profiles { big { process.memory = '9 GB' } }
"""


@pytest.fixture
def config(tmp_path, monkeypatch, capsys):
    write_files(tmp_path, {"nextflow.config": CONFIG, "extra.config": "outputDir = 'extra'"})
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("NXF_HOME", str(tmp_path / "home"))

    def printed(*words, status=0):
        assert main(list(words)) == status
        streams = capsys.readouterr()
        return streams.err if status else streams.out

    return printed


def test_the_canonical_form(config):
    assert config("config").splitlines() == [
        "params {",
        "   lanes = [1, 2]",
        "}",
        "",
        "outputDir = 'out'",
        "",
        "process {",
        "   memory = '2 GB'",
        "   withName:'ALIGN|SORT' {",
        "      cpus = { 2 * task.attempt }",
        "   }",
        "}",
    ]


def test_what_is_printed_reads_back_the_same(config, tmp_path):
    write_files(tmp_path, {"again.config": config("config", "-a")})
    assert config("-C", "again.config", "config", "-profile", "big") == config("config", "-profile", "big")


def test_other_forms(config):
    assert config("config", "-flat", "-sort").splitlines()[:2] == [
        "outputDir = 'out'",
        "params.lanes = [1, 2]",
    ]
    assert "process.withName\\:ALIGN|SORT.cpus={ 2 * task.attempt }\n" in config("config", "-o", "properties")
    as_json = json.loads(config("config", "-o", "json"))
    assert as_json["process"]["memory"] == "2 GB"
    assert yaml.safe_load(config("config", "-o", "yaml")) == as_json


def test_one_value(config):
    assert config("config", "-profile", "big", "-value", "process.memory") == "9 GB\n"
    assert config("-c", "extra.config", "config", "-value", "outputDir") == "extra\n"
    assert "Did you mean `process.memory`?" in config("config", "-value", "process.memry", status=1)


def test_the_launch_folder_outranks_the_project_and_the_home_folder(config, tmp_path):
    write_files(
        tmp_path,
        {
            "home/config": "params { a = 'home'; b = 'home' }",
            "project/nextflow.config": "params { b = 'project'; lanes = 'project' }",
        },
    )
    assert json.loads(config("config", "project", "-o", "json"))["params"] == {
        "a": "home",
        "b": "project",
        "lanes": [1, 2],
    }


def test_a_mistake_is_shown_with_its_place(config, tmp_path):
    write_files(tmp_path, {"nextflow.config": "process.cpus = lots"})
    said = config("config", status=1)
    assert "nextflow.config:1:16: `lots` is not defined" in said
    assert "Config parsing failed" in said


def test_origins_say_where_each_value_was_set_and_what_it_overrode(config, capsys):
    assert main(["config", "-origins", "-profile", "big", "-c", "extra.config"]) == 0
    assert capsys.readouterr().out.splitlines() == [
        "params.lanes = [1, 2]  // from nextflow.config:7",
        "outputDir = 'extra'  // from extra.config:1; overrides 'out' from nextflow.config:2",
        "process.memory = '9 GB'  // from nextflow.config:8 (profile big);"
        " overrides 2 GB from nextflow.config:4",
        "process.withName:'ALIGN|SORT'.cpus = { 2 * task.attempt }"
        "  // from nextflow.config:5 (withName:ALIGN|SORT)",
    ]
