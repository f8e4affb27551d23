//== an index left behind
process VIEW {
    input:
    path bam
    script:
    'echo "could not load the index" >&2; exit 1'
}
workflow { VIEW(file('a.bam')) }
//file a.bam
//file a.bai
//note index-not-staged `a.bai`

//== an index that was given
process VIEW {
    input:
    tuple path(bam), path(bai)
    script:
    'echo "the index is too old" >&2; exit 1'
}
workflow { VIEW([file('a.bam'), file('a.bam.bai')]) }
//file a.bam
//file a.bam.bai
//error task-failed
//quiet index-not-staged

//== an index that was never made
process ALIGN {
    input:
    path genome
    script:
    'echo "[E::bwa_idx_load_from_disk] fail to locate the index files" >&2; exit 1'
}
workflow { ALIGN(file('genome.fa')) }
//file genome.fa
//note index-not-staged none of its input files
//quiet command-failed

//== another kind of index
process PICK {
    input:
    path table
    script:
    'echo "IndexError: list index out of range" >&2; exit 1'
}
workflow { PICK(file('a.csv')) }
//file a.csv
//error task-failed
//quiet index-not-staged
