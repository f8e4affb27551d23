from pathlib import Path

import pytest
from support.cases import check_case, read_cases

CASES = [
    pytest.param(case, id=f"{path.stem}: {case.name}")
    for path in sorted((Path(__file__).parent / "cases").glob("*.nf"))
    for case in read_cases(path)
]


@pytest.mark.parametrize("case", CASES)
def test_case(case, tmp_path):
    check_case(case, tmp_path)
