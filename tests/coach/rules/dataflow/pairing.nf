//== an index that was built from a queue
include { PAIR; PASS } from './steps'
workflow { PAIR(channel.of(1, 2), PASS(channel.of('index'))).view() }
//note unread-items `PAIR` ran 1 task, and never read `2`
//out 1 index
//out 2 index

//== the short queue comes first, from a variable
include { PAIR } from './steps'
workflow {
    ref = channel.fromPath('data/a.txt').map { found -> found.name }
    PAIR(ref, channel.of(1, 2, 3)).view()
}
//note unread-items `ref` holds only
//out a.txt 1
//out a.txt 2
//out a.txt 3

//== queues of unequal length
include { PAIR } from './steps'
workflow { PAIR(channel.of(1, 2, 3), channel.of('x', 'y')).view() }
//note unread-items never read `3`

//== merge stops with the shorter queue
channel.of(1, 2).merge(channel.of('x')).view()
//note unread-items made 1 pair
//out [1, x]
//out [2, x]

//== merge with the short queue first
channel.of('x').merge(channel.of(1, 2)).view()
//note unread-items
//out [x, 1]
//out [x, 2]

//== values, and queues of one length, leave nothing unread
include { PAIR; PAIR as AGAIN } from './steps'
workflow {
    PAIR(channel.of(1, 2), channel.of('x').first())
    AGAIN(channel.of(1, 2), channel.of('x', 'y'))
}
//quiet unread-items

//== two inputs of a process, by the names of their files
process CALL {
    input:
    path tumour
    path normal
    script:
    'true'
}
workflow {
    CALL(channel.of(file('P1_T.bam'), file('P2_T.bam')), channel.of(file('P2_N.bam'), file('P1_N.bam')))
}
//file P1_T.bam
//file P2_T.bam
//file P1_N.bam
//file P2_N.bam
//note mispaired paired `P1` with the item of `P2`

//== a key on one side and a map on the other
tumours = channel.of(['P1', 1], ['P2', 2], ['P3', 3])
tumours.merge(channel.of([[patient: 'P1'], 1], [[patient: 'P3'], 3], [[patient: 'P2'], 2])).view()
//note mispaired in 2 pairs

//== the samples agree, though another key does not
left = channel.of([[id: 'a', lane: 'L1']], [[id: 'b', lane: 'L2']])
left.merge(channel.of([[id: 'a', lane: 'L2']], [[id: 'b', lane: 'L1']])).view()
//quiet mispaired

//== plain words may be meant to differ
channel.of('ant', 'bee').merge(channel.of('bee', 'ant')).view()
//quiet mispaired
