import pytest
from support.cases import CASES, check_case


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.id)
def test_case(case, tmp_path):
    check_case(case, tmp_path)
