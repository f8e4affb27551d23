"""The part of nf-core-utils that is built in."""

from support.running import run_script

CONFIG = """
plugins { id 'nf-core-utils@0.4.0' }
manifest { name = 'lab/demo'; version = '1.2' }
params { genome = 'g'; genomes { g { fasta = 'g.fa' } } }
"""
MAIN = """
include { getGenomeAttribute; softwareVersionsToYAML; completionEmail } from 'plugin/nf-core-utils'
workflow {
    println([getGenomeAttribute('fasta'), getGenomeAttribute('gtf')])
    def versions = channel.of(['A:SORT', 'samtools', '1.2b'], file('v.yml'), ['B:SORT', 'gzip', 'x'])
    softwareVersionsToYAML(softwareVersions: versions, nextflowVersion: '26').view()
    if (params.mail) { completionEmail() }
}
"""
FILES = {"nextflow.config": CONFIG, "v.yml": '"A:ALIGN":\n    bwa: 0.7.1\n'}


def test_versions_are_gathered_by_process_and_a_genome_gives_its_files(tmp_path):
    assert run_script(MAIN, tmp_path, files=FILES).lines == [
        "[g.fa, null]",
        *("ALIGN:", "  bwa: 0.7.1", "SORT:", "  gzip: x", "  samtools: 1.2b"),
        *("Workflow:", "    lab/demo: v1.2", "    Nextflow: 26"),
    ]


def test_its_other_functions_are_refused_by_name(tmp_path):
    assert "`completionEmail`" in run_script(MAIN, tmp_path, "--mail", files=FILES).error.diagnostic.message


def test_genomes_that_are_no_map_give_null(tmp_path):
    assert run_script(MAIN, tmp_path, "--genomes", "g", files=FILES).lines[0] == "[null, null]"
