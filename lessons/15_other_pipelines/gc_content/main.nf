// Measures the percentage of bases that are G or C.
process GC_CONTENT {
    tag "${meta.id}"
    label 'process_single'

    input:
    tuple val(meta), path(fastq)

    output:
    tuple val(meta), path('*.gc.tsv'), emit: table

    script:
    """
    awk -v OFS='\\t' '
        NR % 4 == 2 { bases += length(\$0); gc += gsub(/[GC]/, "") }
        END { print "${meta.id}", "gc_percent", (bases ? int(100 * gc / bases + 0.5) : 0) }
    ' ${fastq} > ${meta.id}.gc.tsv
    """

    stub:
    """
    touch ${meta.id}.gc.tsv
    """
}
