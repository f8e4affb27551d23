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
