import pytest
from support.notebooks import Cells


@pytest.fixture
def cells(tmp_path):
    return Cells(tmp_path)
