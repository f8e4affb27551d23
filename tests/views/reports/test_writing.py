"""The files that the `-with-...` flags write."""

import re

import pytest
from support.views import MARKUP, Parsed, counted, quoted, traced

from teachflow.diagnostics import AbortError, Unsupported
from teachflow.views.reports.writing import check_reports, write_reports


def trace_rows(folder, config, separator="\t"):
    (folder / "nextflow.config").write_text(config, encoding="utf-8")
    write_reports(counted(folder), [], trace_file=folder / "trace.txt")
    header, *rows = (folder / "trace.txt").read_text(encoding="utf-8").splitlines()
    return [dict(zip(header.split(separator), row.split(separator), strict=True)) for row in sorted(rows)]


def test_the_trace_file_has_nextflows_columns(tmp_path):
    first, second = trace_rows(tmp_path, "")
    assert " ".join(first) == (
        "task_id hash native_id name status exit submit duration realtime %cpu peak_rss peak_vmem rchar wchar"
    )
    assert [second[name] for name in ("task_id", "name", "status", "exit", "rchar")] == [
        "2",
        "count (two)",
        "COMPLETED",
        "0",
        "-",
    ]
    assert re.fullmatch(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d\.\d{3}", first["submit"])
    assert re.fullmatch(r"[\d.]+m?s", first["realtime"])


def test_the_trace_file_takes_fields_a_separator_and_raw_numbers(tmp_path):
    config = "trace { fields = 'tag, memory,submit'; sep = ','; raw = true }\nprocess.memory = '1 MB'"
    first, _ = trace_rows(tmp_path, config, ",")
    assert (first["tag"], first["memory"]) == ("one", "1048576")
    assert first["submit"].isdecimal()


def test_a_tag_stays_text_in_the_trace_file(tmp_path):
    (tmp_path / "nextflow.config").write_text("trace { fields = 'tag,exit'; sep = ',' }", encoding="utf-8")
    trace = traced(tmp_path, "p()", declarations="process p {\ntag '=SUM(1,2)'\nscript:\n'true'\n}")
    write_reports(trace, [], trace_file=tmp_path / "trace.csv")
    assert (tmp_path / "trace.csv").read_text(encoding="utf-8") == 'tag,exit\n"\'=SUM(1,2)",0\n'


def test_what_cannot_be_written_is_refused_by_name(tmp_path):
    with pytest.raises(Unsupported, match=r"\.png"):
        check_reports({}, tmp_path / "dag.png")
    with pytest.raises(Unsupported, match="depth"):
        check_reports({"dag": {"depth": 1}}, tmp_path / "dag.mmd")
    with pytest.raises(Unsupported, match="submit:date:yyyy"):
        check_reports({"trace": {"fields": "submit:date:yyyy"}})
    with pytest.raises(AbortError, match="realtim"):
        check_reports({"trace": {"fields": ["realtim"]}})
    with pytest.raises(AbortError, match="Cannot write"):
        write_reports(traced(tmp_path, "channel.of(1)"), [], trace_file=tmp_path / "main.nf" / "trace.txt")


@pytest.mark.parametrize(
    ("name", "start"),
    [("a.dot", "digraph"), ("a.mmd", "flowchart"), ("a.svg", "<svg"), ("new/a.html", "<!doctype html>")],
)
def test_the_dags_format_follows_its_extension(tmp_path, name, start):
    write_reports(traced(tmp_path, "channel.of(1).count()"), [], dag=tmp_path / name)
    assert (tmp_path / name).read_text(encoding="utf-8").startswith(start)


def test_an_item_cannot_end_the_reports_script(tmp_path):
    write_reports(traced(tmp_path, f"channel.of({quoted(MARKUP)})"), [], report=tmp_path / "report.html")
    html = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert html.count("</script>") == 1
    assert "img" not in Parsed(html).tags


def test_a_report_does_not_hold_the_contents_of_input_files(tmp_path):
    write_reports(counted(tmp_path), [], report=tmp_path / "report.html")
    html = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert '"remark":"2 B","text":"2","path":"results/two.n"' in html.replace("\\", "")
    assert "gamma" not in html
