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
