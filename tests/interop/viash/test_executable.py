"""What a built executable does with its command line."""

import json
import os
import shutil
from pathlib import Path

import pytest
from support.viash import build, call, component, write

AWKWARD = '-it\'s "$(touch hit)" `touch hit` $HOME \\n & ~ * é %s\nVIASHMAIN\n'
SHOW = "import json; print(json.dumps(par))"
ARGUMENTS = [
    {"name": "--count", "type": "integer", "alternatives": "-n", "min": 1, "max": 9, "default": 2},
    {"name": "--big", "type": "long", "max": 9007199254740992},
    {"name": "--rate", "type": "double", "min": 0, "max": 0.5},
    {"name": "--mode", "type": "string", "choices": ["a", "b c"], "multiple": True},
    {"name": "--sizes", "type": "integer", "multiple": True, "multiple_sep": ", "},
    {"name": "--sure", "type": "boolean"},
    {"name": "--loud", "type": "boolean_true"},
    {"name": "--keep", "type": "boolean_false"},
    {"name": "--out", "type": "file", "direction": "output"},
    {"name": "--parts", "type": "file", "direction": "output", "multiple": True},
    {"name": "first", "type": "string"},
    {"name": "rest", "type": "file", "multiple": True},
]


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_python_gets_typed_values():
    build(component(script=SHOW, language="python", arguments=ARGUMENTS))
    line = "x -n 08 --rate=.5 --mode a --sure TRUE --loud src bin"
    result = call(*line.split(), "--mode", "b c;a", "--sizes", "1, 2")
    assert json.loads(result.stdout) == {
        **{"count": 8, "big": None, "rate": 0.5, "mode": ["a", "b c", "a"], "sizes": [1, 2], "sure": True},
        **{"loud": True, "keep": True, "out": None, "parts": None, "first": "x", "rest": ["src", "bin"]},
    }


def test_bash_gets_joined_values_and_no_placeholders():
    script = "## VIASH START\npar_big=1\n## VIASH END\n"
    script += "echo $LINENO ${par_big-unset} $par_mode $par_count $par_loud"
    build(component(script=script, arguments=ARGUMENTS))
    result = call("--mode", "a", "--mode", "a", env={**os.environ, "par_big": "7"})
    assert result.stdout == "4 unset a;a 2 false\n"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("--count x", "--count has to be an integer."),
        ("--count a[$(touch${IFS}hit)]", "--count has to be an integer."),
        ("--count 0", "--count has be more than or equal to 1."),
        ("--count 010", "--count has be less than or equal to 9."),
        ("--count 99999999999999999999", "--count has be less than or equal to 9."),
        ("--big 9007199254740993", "--big has be less than"),
        ("--rate 1,5", "--rate has to be a double."),
        ("--rate 6e-1", "less than or equal to 0.5."),
        ("--sizes 1,2", "--sizes has to be an integer."),
        ("--sure maybe", "--sure has to be a boolean."),
        ("--mode a;*", "--mode specified value of '*' is not in the list of allowed values."),
        ("--count 1 -n 2", "Bad arguments for option '-n': '1' & '2'"),
        ("--count", "Not enough arguments passed to --count."),
        ("x src absent", "Input file 'absent' does not exist."),
        ("--out never", "Output file 'never' does not exist."),
        ("--parts p.txt", "--parts has to be a path containing a wildcard"),
        ("--parts p*.txt", "Output file 'p*.txt' does not exist."),
        ("---engine docker", "does not run Docker"),
        ("---memory lots", "---memory has to be"),
    ],
)
def test_bad_arguments(line, message):
    build(component(arguments=ARGUMENTS))
    result = call(*line.split())
    assert result.returncode == 1
    assert result.stderr.startswith("[error] ")
    assert message in result.stderr
    assert not Path("hit").exists()


@pytest.mark.parametrize("environment", [{"LC_ALL": "C"}, {"BASH_COMPAT": "32"}])
@pytest.mark.parametrize(
    ("language", "script"),
    [("bash", 'printf %s "$par_a$par_b"'), ("python", "print(par['a'] + par['b'], end='')")],
)
def test_values_and_config_text_stay_text(language, script, environment):
    arguments = [
        {"name": "--a", "type": "string", "choices": [AWKWARD], "description": AWKWARD},
        {"name": "--b", "type": "string", "default": AWKWARD},
    ]
    build(component(script=script, language=language, arguments=arguments, version=AWKWARD, usage=AWKWARD))
    assert call("--a", AWKWARD, env=os.environ | environment).stdout == AWKWARD * 2
    assert f"Usage:\n{AWKWARD}" in call("--help").stdout
    assert not Path("hit").exists()


def test_help_and_version():
    groups = [{"name": "Tuning", "description": "Knobs.", "arguments": [ARGUMENTS[0]]}]
    arguments = [{"name": "input", "type": "file", "required": True, "description": "The text."}]
    build(component(version="1.0", description="Does it.", arguments=arguments, argument_groups=groups))
    assert call("--version").stdout == "tool 1.0\n"
    assert call("-h").stdout.startswith(
        "tool 1.0\n\nDoes it.\n\nArguments:\n    input\n"
        "        type: file, required parameter, file must exist\n        The text.\n\n"
        "Tuning:\n    Knobs.\n\n    -n, --count\n"
        "        type: integer\n        default: 2\n        min: 1\n        max: 9\n"
    )


def test_a_default_does_not_satisfy_required():
    build(component(arguments=[{"name": "--a", "type": "string", "required": True, "default": "x"}]))
    assert "--a is a required argument" in call().stderr


def test_output_folders_are_made():
    build(component(script='touch -- "$par_out" "${par_parts/\\*/1}"', arguments=ARGUMENTS))
    assert call("--out", "-new dir/a/b", "--parts", "my parts/*.txt").returncode == 0
    assert Path("-new dir/a/b").exists()


def test_surprises_come_with_a_warning():
    build(component(script=SHOW, language="python", arguments=[ARGUMENTS[5]]))
    result = call("--sure", "yes", "stray", "--typo")
    assert json.loads(result.stdout) == {"sure": False}
    for warning in ("as False", "No argument takes 'stray'", "--typo looks like a parameter"):
        assert warning in result.stderr


def test_meta_and_resources_survive_a_move_and_a_link():
    write("src/tool/data/deep/a.txt", "found")
    script = (
        'cat "$meta_resources_dir/data/deep/a.txt"; test -f "$meta_config" -a -x "$meta_executable" &&'
        " echo '' $meta_name $meta_cpus $meta_memory_mb $meta_memory_gib"
    )
    build(component(script=script, extra=[{"path": "data"}], requirements={"cpus": 2, "memory": "1 GB"}))
    shutil.rmtree("src")
    Path("bin").rename("it's moved")
    Path("link").symlink_to("it's moved/tool")
    assert call(program="./link").stdout == "found tool 2 1000 1\n"
    assert call("---cpus=3", "---memory", "2GiB", program="./link").stdout == "found tool 3 2148 2\n"


def test_stdin_and_exit_status_pass_through_and_nothing_is_left():
    build(component(script="false; cat; exit 7"))
    Path("scratch").mkdir()
    result = call(input="piped", env={**os.environ, "VIASH_TEMP": "scratch"})
    assert (result.stdout, result.returncode) == ("piped", 7)
    assert not os.listdir("scratch")


def test_an_indented_python_block():
    script = (
        "def main():\n    # VIASH START\n    par = 1\n    # VIASH END\n    print(par, meta['cpus'])\nmain()"
    )
    build(component(script=script, language="python"))
    assert call().stdout == "{} None\n"
