import pytest
from support.kernel import started_kernel


@pytest.fixture(scope="module")
def kernel(tmp_path_factory):
    """One teachflow kernel for a file's tests, in a folder with an awkward name."""
    folder = tmp_path_factory.mktemp("kernel") / "l'été 1"
    folder.mkdir()
    with started_kernel(folder) as started:
        yield started
