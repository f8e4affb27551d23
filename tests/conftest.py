import pytest

pytest.register_assert_rewrite("support")


@pytest.fixture
def run(tmp_path):
    """`run(script, *flags, files={...})` runs a script in an empty folder."""
    from support.running import run_script

    return lambda script, *flags, **options: run_script(script, tmp_path, *flags, **options)
