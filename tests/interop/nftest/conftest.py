import pytest
from support.running import write_files

from teachflow.cli.main import main

PIPELINE = """
params.animals = 'otter,stoat'
params.mood = 'calm'

def shout(word, times) { word.toUpperCase() * times }

process SIGHT {
    publishDir params.outdir ?: 'results', mode: 'copy'

    input:
    val animal

    output:
    tuple val(animal), path("${animal}.txt"), emit: notes
    val '1.0', topic: versions

    script:
    "test ${animal} != dragon && echo ${params.mood} ${animal} > ${animal}.txt"
}

process MEASURE {
    input:
    tuple val(animal), path(note)

    output:
    stdout

    script:
    "wc -w < ${note} | tr -d ' \\\\n'"
}

workflow SURVEY {
    take:
    animals

    main:
    SIGHT(animals)

    emit:
    names = SIGHT.out.notes.map { animal, _note -> animal }
}

workflow {
    SURVEY(channel.fromList(params.animals.tokenize(','))).view()
}
"""


@pytest.fixture
def nf_test(tmp_path, monkeypatch, capsys):
    """Runs one suite around `body`, and gives the exit status and what was printed."""
    project = tmp_path / "it's a project"
    project.mkdir()
    monkeypatch.chdir(project)

    def run(kind, body, *flags, head="", files=None):
        suite = (
            f'nextflow_{kind} {{\nname "Survey"\nscript "main.nf"\n{head}\ntest("sees") {{\n{body}\n}}\n}}'
        )
        write_files(project, {"main.nf": PIPELINE, "tests/main.nf.test": suite, **(files or {})})
        status = main(["test", *flags])
        return status, "".join(capsys.readouterr())

    return run
