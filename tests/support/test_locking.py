import errno
import fcntl

import pytest

from teachflow.course.progress import Progress
from teachflow.support.locking import file_lock


def test_a_held_lock_is_refused_until_it_is_released(tmp_path):
    with file_lock(tmp_path / "lock"), file_lock(tmp_path / "lock", wait=False) as alone:
        assert not alone
    with file_lock(tmp_path / "lock", wait=False) as alone:
        assert alone


def test_a_lock_that_cannot_be_made_is_an_error(tmp_path):
    with pytest.raises(FileNotFoundError), file_lock(tmp_path / "absent" / "lock"):
        pass


@pytest.mark.parametrize("code", [errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP])
def test_progress_is_saved_on_a_file_system_without_locks(tmp_path, monkeypatch, code):
    def refuse(*_):
        raise OSError(code, "No locks")

    monkeypatch.setattr(fcntl, "flock", refuse)
    Progress(tmp_path).answer("first", "a", right=True)
    assert Progress(tmp_path).read().questions["first"].right
