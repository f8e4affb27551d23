import errno
import os

import pytest

from teachflow.support.atomic import replacing, write_atomically


def test_a_failed_write_keeps_the_old_file_and_names_it(tmp_path):
    target = tmp_path / "notes.txt"
    target.write_text("old")
    with pytest.raises(OSError, match=r"notes\.txt"), replacing(target) as draft:
        draft.write_text("half")
        raise OSError(errno.ENOSPC, "No space left on device")
    assert (target.read_text(), os.listdir(tmp_path)) == ("old", ["notes.txt"])


def test_a_link_is_replaced_and_not_followed(tmp_path):
    (tmp_path / "data").write_text("precious")
    (tmp_path / "link").symlink_to("data")
    write_atomically(tmp_path / "link", b"new")
    assert [(tmp_path / name).read_text() for name in ("data", "link")] == ["precious", "new"]


def test_a_folder_is_never_replaced(tmp_path):
    (tmp_path / "results").mkdir()
    with pytest.raises(IsADirectoryError):
        write_atomically(tmp_path / "results", b"new")
    assert os.listdir(tmp_path) == ["results"]
