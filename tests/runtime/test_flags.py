import pytest

from teachflow.diagnostics import AbortError, Unsupported
from teachflow.runtime.flags import parse_flags
from teachflow.runtime.options import RunOptions


@pytest.fixture
def parse(tmp_path):
    return lambda *words: parse_flags(words, RunOptions(tmp_path))


def test_flags_params_and_arguments_mix(parse, tmp_path):
    flags = parse("-q", "main.nf", "--fast", "-w", "my work", "--by", "-x y", "-shuffle=7", "-stub", "extra")
    options = flags.options
    assert flags.quiet
    assert options.params == {"fast": "true", "by": "-x y"}
    assert (options.work_dir, options.seed, options.stub) == (tmp_path / "my work", 7, True)
    assert options.args == ["main.nf", "extra"]


def test_the_base_is_kept_and_not_changed(tmp_path):
    base = RunOptions(tmp_path, params={"a": "1"}, config_files=[tmp_path / "a.config"], seed=3)
    options = parse_flags(["--b", "2", "-c", "b.config"], base).options
    assert (options.params, options.seed) == ({"a": "1", "b": "2"}, 3)
    assert [path.name for path in options.config_files] == ["a.config", "b.config"]
    assert (base.params, len(base.config_files)) == ({"a": "1"}, 1)


def test_resume_takes_a_run_but_not_the_script(parse, tmp_path):
    (tmp_path / "project").mkdir()
    assert parse("-resume", "calm_noether").options.resume == "calm_noether"
    for script in ("main.nf", "project"):
        options = parse("-resume", script).options
        assert (options.resume, options.args) == (True, [script])


def test_a_leading_dash_in_a_name(parse):
    assert parse("--", "-odd.nf").options.args == ["-odd.nf"]
    assert parse("-w=-odd").options.work_dir.name == "-odd"


def test_report_flags_become_settings(parse):
    assert parse("-with-dag", "-with-trace", "t.txt", "-process.cpus=2").options.config_flags == {
        ("dag", "enabled"): True,
        ("trace", "enabled"): True,
        ("trace", "file"): "t.txt",
        ("process", "cpus"): 2,
    }


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["-resum"], "Did you mean `-resume`?"),
        (["--opts", "-v"], "`--opts=-v`"),
        (["-reads", "x"], "two dashes: `--reads`"),
        (["-profile"], "Expected a value after parameter -profile"),
        (["-profile", "-resume"], "Expected a value"),
        (["-shuffle", "soon"], "takes a whole number"),
        (["-output-format", "xml"], "either `text`, `json`, or `none`"),
        (["-q", "-ansi-log"], "cannot be used together"),
    ],
)
def test_a_bad_flag_names_the_cause(parse, words, said):
    with pytest.raises(AbortError) as raised:
        parse(*words)
    assert said in raised.value.render()
    assert not isinstance(raised.value, Unsupported)


@pytest.mark.parametrize("flag", ["-with-charliecloud", "-with-spack", "-plugins", "-with-tower", "-r"])
def test_what_teachflow_lacks_is_refused_by_name(parse, flag):
    with pytest.raises(Unsupported, match=f"`{flag}`"):
        parse(flag)
