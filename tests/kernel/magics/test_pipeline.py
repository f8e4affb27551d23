"""`%pipeline`, and `%inspect` inside what it ran."""

import json

import pytest

pytestmark = pytest.mark.xdist_group("kernel-pipeline")

MAIN = """
params.word = 'hi'
process SHOUT {
    input:
    val word
    output:
    stdout emit: loud
    script:
    "printf %s ${word} | tr a-z A-Z"
}
workflow INNER {
    take:
    words
    main:
    def doubled = words.map { word -> word * 2 }
    SHOUT(doubled)
    emit:
    SHOUT.out.loud
}
workflow OUTER {
    take:
    words
    emit:
    INNER(words.map { word -> word + params.mark })
}
workflow {
    result = OUTER(channel.of(params.word))
    result.view()
}
"""


@pytest.fixture(scope="module", autouse=True)
def project(kernel):
    (kernel.folder / "lab").mkdir()
    (kernel.folder / "lab/main.nf").write_text(MAIN, encoding="utf-8")
    (kernel.folder / "lab/nextflow.config").write_text("params.mark = 'x'", encoding="utf-8")


def test_it_runs_a_folder_with_flags_and_resumes(kernel):
    reply = kernel.run("%pipeline lab --word yo")
    assert reply.stdout.endswith("YOXYOX\n")
    assert "SHOUT" in reply.shown
    assert (
        "Cached process > OUTER:INNER:SHOUT" in kernel.run("%pipeline lab/main.nf --word yo -resume").stdout
    )
    assert "SHOUT" in kernel.run("%dag").shown
    assert "SHOUT" in kernel.run("%tasks").shown


def test_inspect_takes_a_qualified_name_or_its_end(kernel):
    kernel.run("%pipeline lab")
    inner, outer = (kernel.run(f"%inspect {name}:words").shown for name in ("OUTER:INNER", "OUTER"))
    assert ("'hix'" in inner, "'hix'" in outer, "'hi'" in outer) == (True, False, True)
    assert "HIX" not in kernel.run("%inspect doubled").shown
    for name in ("SHOUT", "INNER:SHOUT.out.loud", "OUTER:INNER", "result"):
        assert "HIXHIX" in kernel.run(f"%inspect {name}").shown
    assert "%inspect OUTER:INNER:words" in kernel.attempt("%inspect words").error
    assert "Did you mean `INNER:doubled`?" in kernel.attempt("%inspect INNER:dubled").error


def test_a_long_pipeline_has_a_short_log_and_inspect_opens_on_the_process_asked_for(kernel):
    steps = "process A {\ninput: val n\noutput: val n\nexec: true\n}\n"
    body = f"workflow {{ B(A(channel.of(1..15)){'.map { n -> n }' * 20}) }}"
    (kernel.folder / "long.nf").write_text(steps + steps.replace("A", "B") + body, encoding="utf-8")
    assert kernel.run("%pipeline long.nf").stdout.count("Submitted process") == 20
    payload = json.loads(kernel.run("%inspect B").displays[-1]["application/vnd.teachflow.view"])
    assert payload["opening"] == payload["flow"][-1]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("", "Write `%pipeline PATH"),
        ("lab/mian.nf", "Did you mean `lab/main.nf`?"),
        ("lab -resum", "`-resume`"),
    ],
)
def test_a_wrong_line_is_explained(kernel, line, message):
    assert message in kernel.attempt(f"%pipeline {line}").error
