//== the first empty channel is named once for all processes
include { PASS; SAY } from './steps'
workflow {
    big = channel.of(1, 2).filter { n -> n > 5 }
    SAY(PASS(big.map { n -> n * 2 }).collect())
}
//note empty-channel `PASS` and `SAY` ran no task, since `big` is empty

//== a closure that ends in println gives null
include { SAY } from './steps'
workflow { SAY(channel.of(1).map { n -> println(n) }) }
//note empty-channel the closure returned null

//== an optional output was never made
include { READ } from './steps'
process MAYBE {
    output:
    path 'x.txt', optional: true
    script:
    'true'
}
workflow { READ(MAYBE()) }
//note empty-channel `MAYBE.out` is empty

//== every task before it failed, and was ignored
include { SAY } from './steps'
process FAIL {
    errorStrategy 'ignore'
    input:
    val n
    output:
    val n
    script:
    'false'
}
workflow { SAY(FAIL(channel.of(1))) }
//note command-failed `false` failed
//note empty-channel errorStrategy is 'ignore'

//== each has nothing to repeat over
process TRY {
    input:
    val n
    each mode
    script:
    "echo ${n} ${mode}"
}
workflow { TRY(channel.of(1), []) }
//note empty-channel holds an empty list

//== a step that is switched off
include { SAY; PASS } from './steps'
params.on = false
workflow {
    SAY(params.on ? channel.of(1) : channel.empty())
    extra = channel.empty()
    if (params.on) {
        extra = channel.of(2)
    }
    PASS(extra)
}
//quiet empty-channel

//== no process writes to any topic
channel.topic('logs').view()
//note unknown-topic No process writes

//== a topic whose writer is switched off, or that has a default
process TOOL {
    output:
    val 1, topic: 'logs'
    script:
    'true'
}
workflow {
    channel.topic('logs').view()
    channel.topic('extras').ifEmpty('none').view()
}
//quiet unknown-topic

//== nothing takes the only branch that leads to a process
include { SAY } from './steps'
workflow { SAY(channel.of(1).branch { n -> high: n > 5; low: true }.high) }
//note empty-channel they went to `low`

//== branch chooses between two processes
include { SAY; PASS } from './steps'
workflow {
    sizes = channel.of(1).branch { n -> high: n > 5; low: true }
    SAY(sizes.high)
    PASS(sizes.low)
}
//quiet empty-channel
