params.reads = 'data/reads/*.fastq'

Channel
    .fromPath(params.reads)
    .set { reads_ch }

process countReads {
    input:
    file fastq from reads_ch

    output:
    stdout into counts_ch

    """
    echo ${fastq.baseName} has \$(grep -c '^+\$' ${fastq}) reads
    """
}

counts_ch.view { it.trim() }
