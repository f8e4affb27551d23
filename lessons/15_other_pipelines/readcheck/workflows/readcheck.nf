include { FASTP } from '../modules/local/fastp'
include { READ_STATS } from '../modules/local/read_stats'
include { SUMMARY } from '../modules/local/summary'

workflow READCHECK {
    take:
    ch_samples // [meta, fastq]

    main:
    FASTP(ch_samples)
    READ_STATS(FASTP.out.reads)

    ch_tables = READ_STATS.out.table
    SUMMARY(ch_tables.map { _meta, table -> table }.collect())

    emit:
    SUMMARY.out.summary
}
