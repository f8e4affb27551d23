from pathlib import Path

import teachflow
from teachflow.views.model.typescript import declarations


def test_the_front_end_is_checked_against_todays_schema():
    written = Path(teachflow.__file__).with_name("frontend") / "views" / "schema.d.ts"
    assert written.read_text(encoding="utf-8") == declarations(), "typescript.py says how to write it again"
