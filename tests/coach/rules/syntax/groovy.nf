//== a counting loop
for (int i = 0; i < 2; i++) {
    println(i)
}
//note loop (0..<2).each { i ->
//out 0
//out 1

//== a loop that calls a process
include { SAY } from './steps'
workflow {
    for (word in ['a', 'b']) {
        SAY(word).view()
    }
}
//note loop SAY(channel.fromList(['a', 'b']))
//out a
//out b

//== loops over a range and a channel
words = channel.of('a')
for (def n : 1..2) { println(n) }
for (word in words) { println(word) }
//note loop
//out 1
//out 2
//out a

//== a while loop that counts
def i = 1
while (i <= 2) {
    println(i)
    i++
}
//note loop (1..2).each
//out 1
//out 2

//== a loop that breaks
for (n in [1, 2]) {
    if (n > 1) break
    println(n)
}
//note loop [1, 2].any
//out 1

//== bash may loop, switch and count
process LOOP {
    script:
    '''
    for n in 1 2; do ((n++)); done
    while false; do :; done  # import this
    '''
}
workflow { LOOP() }
//quiet loop
//quiet switch
//quiet increment
//quiet import

//== stacked cases, a range and returns
def kind(n) {
    switch (n) {
        case 1:
        case 2:
            return 'few'
        case 3..9:
            return 'some'
        default:
            return 'many'
    }
}
workflow { println([2, 5, 20].collect { n -> kind(n) }) }
//note switch n == 1 || n == 2
//out [few, some, many]

//== an import with an alias
import groovy.json.JsonSlurper as Reader

workflow { println(new Reader().parseText('[1]')) }
//note import
//out [1]

//== Python's import
import os
//note import That is Python

//== counting down in a closure
def left = 3
[1, 2].each { left-- }
println(left)
//note increment
//out 1

//== spreading a map
def meta = [id: 'a']
println([*:meta, size: 1])
//note spread
//out [id:a, size:1]

//== the spread dot is still there
println(['a']*.toUpperCase())
//quiet spread
