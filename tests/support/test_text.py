import pytest

from teachflow.support.text import read_text


def test_a_byte_order_mark_and_windows_line_ends_make_no_difference(tmp_path):
    (tmp_path / "file").write_bytes("\ufeffcafé\r\nbar\r\n".encode())
    assert read_text(tmp_path / "file") == "café\nbar\n"


@pytest.mark.parametrize(("encoding", "line"), [("latin-1", 2), ("utf-16", 1)])
def test_another_encoding_is_refused_with_the_file_and_the_line(tmp_path, encoding, line):
    (tmp_path / "file").write_bytes("bar\ncafé\n".encode(encoding))
    with pytest.raises(OSError, match=f"line {line} is not UTF-8 text.*file"):
        read_text(tmp_path / "file")
