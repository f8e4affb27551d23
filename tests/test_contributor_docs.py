"""The pages for contributors name only files that exist."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


@pytest.mark.parametrize("page", ["architecture.md", "contributing.md"])
def test_every_path_on_the_page_exists(page):
    paths = re.findall(r"`((?:\w+/)+(?:\w+\.\w+)?)`", (ROOT / "docs" / page).read_text(encoding="utf-8"))
    missing = {path for path in paths if not any((top / path).exists() for top in (ROOT, ROOT / "teachflow"))}
    assert len(paths) > 20
    assert missing <= {"work/"}  # of a launch folder
