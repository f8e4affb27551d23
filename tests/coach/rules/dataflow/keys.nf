//== a process's output beside its input
include { PAIR; PASS } from './steps'
workflow {
    words = channel.of('a', 'b')
    PAIR(words, PASS(words)).view()
}
//args -shuffle 1
//note order-dependent `PASS` emits each result when its task ends
//out a a
//out b b

//== keyed tuples from two processes
include { PASS; PASS as ALSO } from './steps'
process BOTH {
    input:
    tuple val(id), val(size)
    tuple val(id2), val(colour)
    output:
    stdout
    script:
    "echo ${id} ${size} ${id2} ${colour}"
}
workflow { BOTH(PASS(channel.of(['a', 1], ['b', 2])), ALSO(channel.of(['b', 'red'], ['a', 'tan']))).view() }
//note order-dependent tuple val(id), val(size), val(colour)
//out a 1 a tan
//out b 2 b red

//== two globs
include { PAIR } from './steps'
workflow {
    names = channel.fromPath('data/*.txt').map { found -> found.baseName }
    PAIR(names, channel.fromPath('data/*').map { found -> found.name }).view()
}
//args -shuffle 2
//note order-dependent a glob

//== two branches of one process's output do not stay in step
include { PASS } from './steps'
workflow {
    sizes = PASS(channel.of(1, 2, 30, 40)).branch { n ->
        small: n < 10
        large: true
    }
    sizes.small.merge(sizes.large).view()
}
//note order-dependent `PASS` emits each result when its task ends

//== channels that share one order stay in step
include { PAIR; PASS } from './steps'
workflow {
    parts = PASS(channel.of(1, 2)).multiMap { n ->
        plain: n
        twice: n * 2
    }
    PAIR(parts.plain, parts.twice).view()
}
//args -shuffle 1
//quiet order-dependent
//out 1 2
//out 2 4

//== signals that are all alike pair in any order
include { PAIR; PASS } from './steps'
workflow { PAIR(channel.of(1, 2), PASS(channel.of(true, true))) }
//quiet order-dependent

//== join loses items on both sides
channel.of(['a', 1], ['b', 2]).join(channel.of(['a', 3], ['c', 4]), by: 0).view()
//note join-dropped Also, no item on the left has the key `'c'`

//== the key is at another position, and so a process starves
include { PASS } from './steps'
workflow { channel.of([1, 'a']) | join(channel.of([2, 'a'])) | PASS | view }
//note join-dropped That is why `PASS` ran no task
//out [a, 1, 2]

//== maps as keys differ in one entry
channel.of([[id: 'a'], 1]).join(channel.of([[id: 'a', lane: 1], 2])).view()
//note join-dropped all their fields

//== combine by key loses a sample
channel.of(['a', 1], ['b', 2]).combine(channel.of(['a', 3]), by: 0).view()
//note join-dropped `['b', 2]`

//== a lookup table may have spare rows, and a join may filter on purpose
channel.of(['a', 1], ['a', 2]).combine(channel.of(['a', 3], ['z', 4]), by: 0).view()
channel.of(['a', 1], ['b', 2]).join(channel.of(['a', 3]), remainder: false).view()
//quiet join-dropped

//== a repeated key on the right
channel.of([1, 'a']).join(channel.of([2, 'a'], [3, 'a']), by: 1).view()
//note repeated-key `[3, 'a']`
//out [a, 1, 2]
//out [a, 1, 3]

//== repeats that all find a partner
channel.of(['a', 1], ['a', 2]).join(channel.of(['a', 3], ['a', 4])).view()
//quiet repeated-key

//== a key keeps the line break of splitText
ids = channel.of('a\n').splitText().map { id -> [id, 1] }
channel.of(['a', 2]).join(ids).view()
//note key-type line break
//out [a, 2, 1]

//== a file against its name, with remainder
channel.of([file('data/a.txt'), 1])
    .join(channel.of(['a.txt', 2]), remainder: true)
    .view()
//note key-type of type Path
//out [a.txt, 1, 2]

//== groupTuple keeps 1 and '1' apart
channel.of([1, 'x'], ['1', 'y']).groupTuple().view()
//note key-type two groups
//out [1, [x, y]]

//== keys of one type
channel.of([7, 'x']).join(channel.of([7, 'y'])).groupTuple().view()
//quiet key-type

//== a loss upstream does not explain why the rest were filtered out
include { SAY } from './steps'
workflow { SAY(channel.of(['a', 1], ['b', 2]).combine(channel.of(['a', 3]), by: 0).filter { row -> row[1] > 5 }) }
//note join-dropped
//note empty-channel `filter` got

//== a repeated key after a process
include { PASS } from './steps'
workflow { PASS(channel.of(['k', 1], ['k', 2])).join(channel.of(['k', 'a'], ['k', 'b'])) }
//note order-dependent the key `'k'`

//== a repeated key and a missing one get one fix between them
channel.of(['a', 1], ['a', 2], ['b', 3]).join(channel.of(['a', 4])).view()
//note join-dropped `['b', 3]`
//note repeated-key `['a', 2]`
//out [a, 1, 4]
//out [a, 2, 4]
//then join-dropped

//== a plain key comes after a groupKey
channel.of(['a', 1]).map { id, n -> [groupKey(id, 1), n] }.join(channel.of(['a', 2]).toList().flatMap()).view()
//note key-type getGroupTarget()
//out [a, 1, 2]

//== remainder keeps only the first of two keys
channel.empty().join(channel.of(['pond', 'May']), remainder: true, by: [0, 1])
//note join-dropped 'May'
