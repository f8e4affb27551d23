process READ_STATS {
    tag "${meta.id}"
    label 'process_single'

    input:
    tuple val(meta), path(fastq)

    output:
    tuple val(meta), path('*.stats.tsv'), emit: table

    script:
    """
    read_stats ${meta.id} ${fastq} > ${meta.id}.stats.tsv
    """

    stub:
    """
    touch ${meta.id}.stats.tsv
    """
}
