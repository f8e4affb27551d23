process SUMMARY {
    label 'process_single'

    input:
    path tables

    output:
    path 'summary.tsv', emit: summary

    script:
    """
    LC_ALL=C sort ${tables} > summary.tsv
    """

    stub:
    """
    touch summary.tsv
    """
}
