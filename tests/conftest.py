import os
import signal

import pytest

pytest.register_assert_rewrite("support")

# A shell starts a background job with Ctrl-C ignored, and the commands that tests start would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def run(tmp_path):
    """`run(script, *flags, files={...})` runs a script in an empty folder."""
    from support.running import run_script

    return lambda script, *flags, **options: run_script(script, tmp_path, *flags, **options)


@pytest.fixture(scope="session", autouse=True)
def coach_log(tmp_path_factory):
    """Where the coach logs a rule that raises. Commands, kernels and servers inherit the setting."""
    path = tmp_path_factory.mktemp("coach") / "faults.log"
    os.environ["TEACHFLOW_COACH_LOG"] = str(path)
    return path


@pytest.fixture(autouse=True)
def no_rule_raises(coach_log):
    yield
    if coach_log.exists():
        faults = coach_log.read_text(encoding="utf-8")
        coach_log.unlink()
        pytest.fail(faults, pytrace=False)
