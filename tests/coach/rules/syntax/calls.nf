//== statements above an entry workflow
include { SAY } from './steps'
words = channel.of('a')
    .map { word -> word * 2 }

workflow {
    SAY(words).view()
}
//note mixed-statements
//out aa

//== statements alone
words = channel.of('a')
words.view()
//quiet mixed-statements

//== a process of the same file, with .out
process TWICE {
    input:
    val n
    output:
    val n, emit: same
    script:
    'true'
}
workflow {
    TWICE(1)
    TWICE.out.same.map { n -> n + 1 } | TWICE
    TWICE.out.same.view()
}
//note process-reused workflow TWICE_2
//out 2

//== a workflow is called twice
include { GREET } from './greet'
workflow {
    GREET('a').view()
    GREET('b').view()
}
//file greet.nf
//| include { SAY } from './steps'
//| workflow GREET {
//|     take:
//|     word
//|     emit:
//|     SAY(word)
//| }
//note process-reused GREET as GREET_2
//out a
//out b

//== an alias
include { SAY; SAY as AGAIN } from './steps'
workflow {
    SAY('a')
    AGAIN('b')
}
//quiet process-reused

//== each over a list
include { PAIR } from './steps'
workflow { ['a', 'b'].each { word -> PAIR(word, 1) }.view() }
//note call-in-closure channel.fromList
//out a 1
//out b 1

//== a function in a closure
def twice(n) { n * 2 }
workflow { channel.of(1).map { n -> twice(n) }.view() }
//quiet call-in-closure

//== two channels for a tuple
process SHOW {
    input:
    tuple val(id), val(size)
    script:
    "echo ${id} ${size}"
}
workflow { SHOW(channel.of('a'), channel.of(1)) }
//note argument-count `SHOW` got 2 arguments

//== several outputs fill several inputs
include { PAIR } from './steps'
process TWO {
    output:
    val 1
    val 2
    script:
    'true'
}
workflow { TWO | PAIR | view }
//quiet argument-count
//out 1 2

//== a counter in a closure
def total = 0
channel.of(1, 2).subscribe { n -> total += n }
println "total ${total}"
//note read-too-early
//out total 3

//== each on a list runs at once
def total = 0
[1, 2].each { n -> total += n }
println(total)
//quiet read-too-early

//== publishDir reads an input
process NOTE {
    publishDir "results/${n}", mode: 'copy'
    input:
    val n
    output:
    path 'note.txt'
    script:
    'touch note.txt'
}
workflow { NOTE(channel.of(1, 2)).count().view() }
//note read-too-early publishDir { "results/${n}" }, mode: 'copy'
//out 2

//== an output's name that is also its process's
process SHOW {
    input:
    val id
    output:
    val id, emit: show
    script:
    "true"
}
workflow { SHOW('a'); show.view() }
//note output-name SHOW.out.show
//out a

//== a variable with an output's name
process SHOW {
    input:
    val id
    output:
    val id, emit: word
    script:
    "true"
}
workflow { word = SHOW('a'); word.view() }
//quiet output-name

//== out after a call's result
process SPLIT {
    output:
    val 'a', emit: yolk
    val 'b', emit: white
    script:
    'true'
}
workflow {
    egg = SPLIT()
    egg.out.yolk.view()
}
//note output-name egg.yolk
//out a

//== a process as an argument
process SPLIT {
    output:
    val 'a', emit: yolk
    script:
    'true'
}
workflow {
    SPLIT()
    channel.of('b').mix(SPLIT).view()
}
//note output-name mix(SPLIT.out)
//out a
//out b

//== a process before a dot
process SPLIT {
    output:
    val 'a', emit: yolk
    script:
    'true'
}
workflow {
    SPLIT()
    SPLIT.view()
}
//note output-name SPLIT.out.view()
//out a

//== val after each
process BAKE {
    input:
    each val(heat)
    output:
    stdout
    script:
    "echo ${heat}"
}
workflow { BAKE([1, 2]).view() }
//note each-input each heat
//out 1
//out 2

//== a tuple after each
process BAKE {
    input:
    each tuple(val(oven), val(heat))
    output:
    stdout
    script:
    "echo ${heat}"
}
workflow { BAKE([1, 2]).view() }
//note each-input combine

//== each with a name alone
process BAKE {
    input:
    each heat
    output:
    stdout
    script:
    "echo ${heat}"
}
workflow { BAKE([1, 2]).view() }
//lint
//quiet each-input
