"""Reading configs, choosing a platform and writing the output folder."""

import os
import shutil
import sys
from pathlib import Path

import pytest
from support.viash import build, call, component, write

from teachflow.cli.viash import main
from teachflow.diagnostics.errors import ScriptError, Unsupported

OLD_FORM = """\
functionality:
  name: tool
  version: 1.10
  arguments:
  - &text {type: string, name: --id, default: 007}
  - {<<: *text, name: --answer, default: no}
  - {type: double, name: --tiny, default: 0.0001, max: .inf}
  resources:
  - {type: bash_script, path: my script.sh}
platforms:
  - type: native
  - {type: docker, image: bash}
"""
NATIVE, DOCKER = {"type": "native"}, {"type": "docker", "image": "bash"}


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def failure(*argv, kind=ScriptError):
    with pytest.raises(kind) as caught:
        main(list(argv))
    return caught.value.render()


@pytest.mark.parametrize(("mark", "newline"), [("", "\n"), ("\ufeff", "\r\n")])
def test_the_older_form_as_people_save_it(mark, newline, capsys):
    write("src/1_a/config.vsh.yaml", mark + OLD_FORM.replace("\n", newline))
    write("src/1_a/.ipynb_checkpoints/config.vsh-checkpoint.vsh.yaml", OLD_FORM)
    write("src/1_a/my script.sh", f"{mark}echo $par_id $par_answer $par_tiny{newline}")
    assert main(["ns", "build"]) == 0
    assert "does not build for docker" in capsys.readouterr().err
    shutil.rmtree("src")
    assert call(program="target/native/tool/tool").stdout == "007 no 1.0E-4\n"
    assert call("--version", program="target/native/tool/tool").stdout == "tool 1.10\n"


def test_run_passes_arguments_and_status(capfd):
    arguments = [{"name": "-p", "type": "string"}]
    config = component(script='echo "$par_p" $meta_cpus; exit 3', arguments=arguments)
    assert main(["run", config, "-p", "native", "--cpus", "4", "--", "-p", "--"]) == 3
    assert capfd.readouterr().out == "-- 4\n"
    assert os.listdir() == ["src"]


def test_layout_queries_and_package_settings(capsys):
    write("_viash.yaml", "version: 2.0\ntarget: out\n")
    write("shared.txt", "x")
    component("one", namespace="text", extra=[{"path": "/shared.txt"}])
    component("two", scope="private")
    component("off", status="disabled", language="r")
    assert main(["ns", "build", "-l", "-q", "^text/"]) == 0
    assert capsys.readouterr().out == "Exporting one (text) =executable=> out/executable/text/one\n"
    assert call("--version", program="out/executable/text/one/one").stdout == "one 2.0\n"
    assert Path("out/executable/text/one/shared.txt").exists()
    assert main(["ns", "build", "--engine", "native", "--runner", "executable"]) == 0
    assert Path("out/_private/executable/two/two").exists()
    assert "does not match" in failure("ns", "build", "-q", "three")
    assert "no such folder" in failure("ns", "build", "-s", "absent")


def test_one_bad_component_fails_the_build_but_not_the_others(capsys):
    component()
    write("src/bad/config.vsh.yaml", "name: [")
    assert main(["ns", "build", "-f", "-t", "bin"]) == 1
    assert "src/bad/config.vsh.yaml:1: is not valid YAML" in capsys.readouterr().err
    assert call().stdout == "ran\n"


@pytest.mark.parametrize(
    ("keys", "options", "named"),
    [
        ({"platforms": [NATIVE, DOCKER]}, ["-p", "docker"], "Docker"),
        ({"platforms": [DOCKER, NATIVE]}, [], "--engine native"),
        ({"engines": [DOCKER]}, ["-p", "native"], "Docker"),
        ({"engines": [NATIVE, DOCKER | {"id": "box"}]}, ["--engine", "box"], "Docker"),
        ({"runners": [{"type": "nextflow"}]}, [], "Nextflow runner"),
        ({"language": "r"}, [], "r_script"),
        ({"dependencies": [{"name": "other"}]}, [], "dependencies"),
        ({"__merge__": "base.yaml"}, [], "__merge__"),
        ({"extra": [{"path": "https://example.invalid/a"}]}, [], "download"),
        ({}, ["-c", ".version := '1'"], "config mods"),
    ],
)
def test_refusals(keys, options, named):
    assert named in failure("build", component(**keys), *options, kind=Unsupported)
    assert not Path("output").exists()


def test_native_can_be_chosen_when_docker_comes_first(capsys):
    assert main(["build", component(engines=[DOCKER, NATIVE]), "--engine", "native"]) == 0
    assert capsys.readouterr().err == ""
    assert call(program="output/tool").stdout == "ran\n"


@pytest.mark.parametrize("command", [["run", "src/a.vsh.yaml"], ["build", "src/a.vsh.yaml"], ["ns", "build"]])
def test_what_viash_is_about_to_remove_works_with_a_warning(command, capfd):
    write("src/a.vsh.yaml", OLD_FORM)
    write("src/my script.sh", "echo $meta_functionality_name")
    assert main([*command, "-p", "native"]) == 0
    printed = capfd.readouterr().err
    for name in ("--platform", "`functionality`", "`platforms`", "`meta_functionality_name`"):
        assert f"{name} is deprecated, and Viash 0.10 removes it." in printed


def test_a_platform_does_not_go_with_an_engine(capsys):
    with pytest.raises(SystemExit):
        main(["build", component(), "-p", "native", "--engine", "native"])
    assert "--platform cannot be used together" in capsys.readouterr().err


@pytest.mark.parametrize("names", [("python", "python3"), ("python3",)])
def test_a_python_script_runs_on_python_as_in_viash(names, tmp_path):
    build(component(script="import sys; print(sys.executable)", language="python"))
    tools = tmp_path / "tools"
    tools.mkdir()
    for name in ("bash", "mktemp", "rm", "dirname", "readlink", "cat"):
        (tools / name).symlink_to(shutil.which(name))
    for name in names:
        (tools / name).symlink_to(sys.executable)
    result = call(env={"PATH": str(tools)})
    assert result.stdout == f"{tools / names[0]}\n", result.stderr
    assert ("A build by Viash would fail" in result.stderr) == ("python" not in names)


def argument(**keys):
    return {"arguments": [{"name": "--a", "type": "integer"} | keys]}


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"argumnets": []}, "Did you mean `arguments`?"),
        ({"name": "my-tool"}, "must begin with a letter"),
        ({"namespace": "../up"}, "out of the target folder"),
        ({"description": ["a"]}, "single value"),
        ({"arguments": {"name": "a"}}, "must be a list"),
        ({"arguments": argument()["arguments"] * 2}, "not unique"),
        ({"resources": []}, "no resources"),
        ({"extra": [{"path": "absent.txt"}]}, "`absent.txt` does not exist"),
        ({"extra": [{"text": "x", "dest": "../x"}]}, "inside the output folder"),
        ({"extra": [{"text": "x", "dest": "tool"}]}, "clashes"),
        ({"script": "## VIASH START\npar_a=1"}, "VIASH END"),
        (argument(type="int"), "must be one of"),
        (argument(default="many"), "not of that type"),
        (argument(default=[1, 2]), "length <= 1"),
        (argument(required="maybe"), "true or false"),
        (argument(must_exist=True), "not a key of the integer argument --a"),
        (argument(name="--help"), "reserved"),
    ],
)
def test_config_mistakes_name_file_and_cause(keys, cause):
    config = component(**keys)
    message = failure("build", config)
    assert message.startswith(config)
    assert cause in message


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"- a", "`key: value`"),
        (b"name: a\nname: b", ":2: `name` is given twice"),
        (b"name: a\n\tversion: 1", ":2: is not valid YAML"),
        (b"name: caf\xe9", "not UTF-8"),
        (b"&a {<<: *a}", "into itself"),
    ],
)
def test_unreadable_configs(content, cause):
    Path("config.vsh.yaml").write_bytes(content)
    assert cause in failure("run", "config.vsh.yaml")


def test_a_rebuild_replaces_and_removes_only_its_own_files():
    write("bin/mine.sh", "mine")
    write("bin/same.txt", "same")
    build(component(extra=[{"text": "old", "dest": "old.txt"}, {"text": "same", "dest": "same.txt"}]))
    build(component(script="echo new"))
    assert call().stdout == "new\n"
    assert sorted(path.name for path in Path("bin").glob("[!.]*")) == ["mine.sh", "same.txt", "tool"]


@pytest.mark.parametrize("name", ["tool", "lib", "lib/a.txt"])
def test_a_learners_file_stops_the_build(name):
    write(f"bin/{name}", "mine")
    config = component(extra=[{"text": "theirs", "dest": "lib/a.txt"}])
    assert f"bin/{name}" in failure("build", config, "-o", "bin")
    assert [path.read_text("utf-8") for path in Path("bin").rglob("*") if path.is_file()] == ["mine"]


def test_an_edited_executable_is_kept():
    build(component())
    write("bin/tool", "edited")
    assert "changed after it was built" in failure("build", component(), "-o", "bin")
    assert Path("bin/tool").read_text("utf-8") == "edited"


def test_flattened_components_may_share_a_resource_but_not_disagree():
    for text in ("first", "second"):
        for name in ("one", "two"):
            component(name, extra=[{"text": text, "dest": "a.txt"}])
        assert main(["ns", "build", "-f"]) == 0
        assert Path("target/a.txt").read_text("utf-8") == text
    component("two", extra=[{"text": "third", "dest": "a.txt"}])
    assert "also writes target/a.txt" in failure("ns", "build", "-f")
    component("one", folder="two", namespace="other")
    assert "Duplicate component name" in failure("ns", "build", "-f")
