"""Sample sheets as people save them: read as the clean one is, or named, with the options that mend them."""

import gzip

import pytest
from support.coaching import apply_fixes, coached, told

CLEAN = "name,site,depth\nA1,café,12\nB2,mill,7\n"
HEADERS = pytest.mark.parametrize("options", ["header: true", ""])


def reading(options, name="sheet.csv"):
    return f"channel.fromPath('{name}').splitCsv({options}).view()\n"


def rows(options, folder):
    return coached(reading(options), folder, files={"sheet.csv": CLEAN})[0].lines


@HEADERS
@pytest.mark.parametrize(
    "saved",
    [
        f"\ufeff{CLEAN}",
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\n\n"),
        CLEAN[:-1],
    ],
)
def test_a_mark_line_endings_and_empty_lines_do_no_harm(saved, options, tmp_path):
    result, notes = coached(reading(options), tmp_path, files={"sheet.csv": saved})
    assert (result.lines, notes) == (rows(options, tmp_path), [])


@HEADERS
@pytest.mark.parametrize(
    ("saved", "words"),
    [
        (CLEAN.replace(",", ";"), "sep: ';'"),
        (CLEAN.replace(",", "\t"), "sep: '\\t'"),
        (CLEAN.replace(",", "|"), "sep: '|'"),
        (CLEAN.replace(",", ", "), "strip: true"),
        (CLEAN.replace("mill", "mill "), "`'mill '`"),
        (CLEAN.replace("mill", '"mill"'), "quote: '\"'"),
        (f"Pond survey\n{CLEAN}", "skip: 1"),
        (f"Pond survey,,\n,,\n{CLEAN}", "skip: 2"),
        (f"# made by hand, in May\n{CLEAN}", "skip: 1"),
        (f"Where,,Size\n{CLEAN}", "skip: 1"),
        ("sep=;\n" + CLEAN.replace(",", ";"), "sep: ';', skip: 1"),
        ('Survey;;\n"name";"site";"depth"\n"A1";"café";12\n"B2";"mill";7\n', "sep: ';', skip: 1, quote:"),
        (CLEAN.encode("windows-1252"), "charset: 'windows-1252'"),
        (CLEAN.encode("utf-16-le"), "charset: 'UTF-16LE'"),
        (CLEAN.replace(",", "\t").encode("utf-16"), "charset: 'UTF-16', sep: '\\t'"),
    ],
)
def test_the_fix_reads_it_as_the_clean_sheet(saved, words, options, tmp_path):
    _, notes = coached(reading(options), tmp_path, files={"sheet.csv": saved})
    assert [note.code for note in notes] == ["csv-format"]
    assert words in told(notes)

    result, notes = coached(apply_fixes(notes, tmp_path), tmp_path)
    assert (result.lines, notes) == (rows(options, tmp_path), [])


@HEADERS
@pytest.mark.parametrize(
    ("saved", "words"),
    [
        (b"PK\x03\x04\x14\x00\xff\xfe", "spreadsheet workbook"),
        (f"{CLEAN}C3,weir\n", "too few fields on line 4"),
        (f"{CLEAN}C3,weir, north,3\n".replace(", ", ","), "too many fields on line 4"),
        (f"{CLEAN},,\n   \n", "an empty row on lines 4 and 5"),
        (f"{CLEAN}Total,,19\n", "looks like a summary"),
        (CLEAN.replace("mill", '"old\nmill"'), "a line break inside"),
        (CLEAN.replace("mill", '"the ""mill"""'), "a doubled quote inside"),
        (CLEAN.replace("mill", "mill\u00a0"), "non-breaking space"),
    ],
)
def test_what_no_option_mends_is_named(saved, words, options, tmp_path):
    _, notes = coached(reading(options), tmp_path, files={"sheet.csv": saved})
    assert [(note.code, note.fix) for note in notes] == [("csv-format", "")]
    assert words in notes[0].title


@pytest.mark.parametrize(
    ("saved", "words"),
    [
        (CLEAN + CLEAN, "repeats its header on line 4"),
        (CLEAN.replace("depth", "site"), "two columns headed `'site'`"),
        (CLEAN.replace("depth\n", "depth\n,,(m)\n"), "looks like units"),
        ("name,site,depth\n", "has no rows"),
    ],
)
def test_a_faulty_header_is_named(saved, words, tmp_path):
    _, notes = coached(reading("header: true"), tmp_path, files={"sheet.csv": saved})
    assert [words in note.title for note in notes] == [True]


@pytest.mark.parametrize("saved", [f"\n{CLEAN}", CLEAN.replace("\n", ",\n")])
def test_a_header_that_nextflow_refuses_gets_a_fix(saved, tmp_path):
    script = "channel.fromPath('sheet.csv').splitCsv(header: true).view { row -> row.site }\n"
    result, notes = coached(script, tmp_path, files={"sheet.csv": saved})
    assert result.error.diagnostic.code == "bad-csv"

    result, notes = coached(apply_fixes(notes, tmp_path), tmp_path)
    assert (result.lines, notes) == (["café", "mill"], [])


@pytest.mark.parametrize(
    ("options", "saved"),
    [
        ("header: true, sep: '\\t'", "name\tnote\nA1\tsmall, round\nB2\ta;b\n"),
        ("sep: '\\t'", "A1\t1,5\nB2\t2,5\n"),
        ("header: true, sep: ';'", "name;depth\nA1;1,5\n"),
        ("header: true", "name\nA1\nB2\n"),
        ("", "old mill\nnew weir\n"),
        ("header: true", "tags\na;b\nc;d\n"),
        ("header: true", "name,tags\nA1,a;b;c\nB2,d;e;f\n"),
        ("header: true", 'name,size\nA1,5" pipe\n'),
        ("header: true", "name,reads_1,reads_2\nA1,a.fq,\nB2,b.fq,\n"),
        ("header: true", "#name,depth\nA1,2\n"),
        ("", "A1,,\nB2,x,3\nC3,y,4\n"),
        ("header: true, quote: '\"'", 'name,site\nA1,"mill, old"\nB2,""\n'),
        ("header: ['name', 'depth'], skip: 1", "Survey\nA1,2\n"),
        ("header: true, limit: 1", f"{CLEAN}cut short"),
    ],
)
def test_a_sheet_that_is_read_rightly_draws_nothing(options, saved, tmp_path):
    result, notes = coached(reading(options), tmp_path, files={"sheet.csv": saved})
    assert result.lines
    assert not notes, told(notes)


def test_decimal_commas_do_not_hide_semicolons(tmp_path):
    _, notes = coached(reading(""), tmp_path, files={"sheet.csv": "A1;1,5\nB2;2,5\n"})
    assert "semicolons" in notes[0].title


def test_a_fault_deep_in_a_packed_sheet_is_found(tmp_path):
    packed = gzip.compress((CLEAN + "C3,weir,1\n" * 5000 + "D4\n").encode())
    _, notes = coached(reading("header: true", "s.csv.gz"), tmp_path, files={"s.csv.gz": packed})
    assert notes[0].title == "`s.csv.gz` has too few fields on line 5004"
