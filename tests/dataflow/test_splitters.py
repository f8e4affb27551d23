"""Splitters read files as Nextflow does, which is not as Python's libraries do."""

import gzip

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from teachflow.diagnostics import ScriptError
from teachflow.values import FilePath
from teachflow.values.splitters import SPLITTERS

FASTA = ">one first sequence\nACGT\nAC\n;note\n>two\nGG\n"


def split(name, source, **options):
    return list(SPLITTERS[name](source, options))


def saved(folder, content, name="sheet.csv"):
    (folder / name).write_bytes(content)
    return FilePath(folder / name)


@pytest.mark.parametrize(
    ("text", "options", "rows"),
    [
        ('"a,b",c', {}, [['"a', 'b"', "c"]]),
        ('"a,b",c,"",', {"quote": '"'}, [["a,b", "c", "", ""]]),
        ('x "a,b"', {"quote": '"'}, [['x "a', 'b"']]),
        (' "a" , b\xa0', {"quote": '"', "strip": True}, [["a", "b\xa0"]]),
        (" a ;b", {"sep": ";", "strip": True}, [["a", "b"]]),
        ("a,\n\n \n#b", {}, [["a", ""], [" "], ["#b"]]),
        ("title\nk,v\n1\n1,2,3", {"skip": 1, "header": True}, [{"k": "1", "v": None}, {"k": "1", "v": "2"}]),
        ("k,k\n1,2", {"header": True}, [{"k": "2"}]),
        ("1,2", {"header": ["k", "v"]}, [{"k": "1", "v": "2"}]),
        ("1\n2\n3\n4", {"by": 2, "limit": 3}, [[["1"], ["2"]], [["3"]]]),
        ("a\x0cb\u2028c", {}, [["a\x0cb\u2028c"]]),
    ],
)
def test_csv_rows(text, options, rows):
    assert split("splitCsv", text, **options) == rows


@pytest.mark.parametrize(
    ("name", "text", "options", "message"),
    [
        ("splitCsv", '"a""b"', {"quote": '"'}, "Invalid CSV value"),
        ("splitCsv", '"a\nb"', {"quote": '"'}, "Missing double-quote termination"),
        ("splitCsv", "\nk", {"header": True}, "Missing 'header' in CSV file"),
        ("splitCsv", "k,", {"header": True}, "Empty header columns"),
        ("splitCsv", "a", {"sep": "\\t"}, "Not a valid CSV character"),
        ("splitText", "a", {"compress": True}, "requires also the use of parameter `file: true`"),
        ("splitFastq", "@x\nAC\n+", {}, "Invalid FASTQ format"),
        ("splitJson", "[1,", {}, "Error while parsing JSON content"),
        ("splitJson", "[NaN]", {}, "Error while parsing JSON content"),
        ("splitJson", '{"a": 1}', {"path": "a"}, "Expected JSON to be an object or an array"),
    ],
)
def test_bad_input_is_named(name, text, options, message):
    with pytest.raises(ScriptError, match=message):
        split(name, text, **options)


@pytest.mark.parametrize("end", [b"\n", b"\r\n", b"\r"])
@pytest.mark.parametrize("packed", [False, True])
def test_a_sheet_as_people_save_it_reads_as_a_clean_one(tmp_path, end, packed):
    content = end.join([b"\xef\xbb\xbfcity", *["Liège".encode()] * 30_000, b"", b""])
    file = saved(tmp_path, gzip.compress(content), "s.csv.gz") if packed else saved(tmp_path, content)
    assert split("splitCsv", file, header=True) == [{"city": "Liège"}] * 30_000


def test_another_encoding_fails_until_it_is_named(tmp_path):
    file = saved(tmp_path, "Liège\n".encode("latin-1"))
    with pytest.raises(ScriptError, match="Input length = 1") as raised:
        split("splitCsv", file)
    assert "charset:" in raised.value.diagnostic.hint
    assert split("splitCsv", file, charset="windows-1252") == [["Liège"]]


@pytest.mark.parametrize("content", [b"plain", gzip.compress(b"a\n" * 99)[:-9]], ids=["plain", "cut short"])
def test_a_bad_gzip_file_is_named(tmp_path, content):
    with pytest.raises(ScriptError, match=r"x\.gz"):
        split("splitText", saved(tmp_path, content, "x.gz"))


@settings(derandomize=True, database=None, deadline=None, max_examples=50)
@given(st.lists(st.text("ab ", max_size=3), max_size=9), st.integers(1, 4))
def test_chunks_of_text_hold_every_line_once(lines, size):
    lines = [f"{line}\n" for line in lines]
    expected = ["".join(lines[start : start + size]) for start in range(0, len(lines), size)]
    assert split("splitText", "".join(lines), by=size) == expected


def test_fasta_records_hold_the_chosen_fields():
    fields = dict.fromkeys(["id", "desc", "header", "seqString", "sequence"], True) | {"width": 5}
    assert [list(record.values()) for record in split("splitFasta", FASTA, record=fields)] == [
        ["one", "first sequence", "one first sequence", "ACGTAC", "ACGTA\nC\n"],
        ["two", None, "two", "GG", "GG\n"],
    ]


def test_fasta_chunks_end_once_they_reach_their_size():
    assert split("splitFasta", FASTA, size=6) == [">one first sequence\nACGT\nAC\n", ">two\nGG\n"]
    assert len(split("splitFasta", FASTA, size="7 B")) == 1


def test_json_numbers_with_a_sign_or_an_exponent_stay_text():
    assert split("splitJson", "[1, 2.5, -3, 1e3, 3000000000]") == [1, 2.5, "-3", "1e3", 3_000_000_000]


def test_a_json_path_that_leads_nowhere_gives_nothing():
    assert split("splitJson", '{"a": [{"b": [7]}]}', path="a[0].b") == [7]
    assert split("splitJson", '{"a": [{"b": [7]}]}', path="a[1].b") == []
