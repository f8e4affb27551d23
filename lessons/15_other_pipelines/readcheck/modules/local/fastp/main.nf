process FASTP {
    tag "${meta.id}"
    label 'process_low'

    conda "${moduleDir}/environment.yml"
    container 'quay.io/biocontainers/fastp:0.23.2--h79da9fb_0'

    input:
    tuple val(meta), path(fastq)

    output:
    tuple val(meta), path('*.trimmed.fastq'), emit: reads
    tuple val("${task.process}"), val('fastp'), eval('fastp --version 2>&1 | cut -d " " -f 2'), topic: versions

    script:
    def args = task.ext.args ?: ''
    def prefix = task.ext.prefix ?: meta.id
    """
    fastp --in1 ${fastq} --out1 ${prefix}.trimmed.fastq --thread ${task.cpus} --dont_eval_duplication ${args}
    """

    stub:
    def prefix = task.ext.prefix ?: meta.id
    """
    touch ${prefix}.trimmed.fastq
    """
}
