//file steps.nf
//| process SAY {
//|     input:
//|     val word
//|     output:
//|     stdout
//|     script:
//|     "echo ${word}"
//| }
//| process PAIR {
//|     input:
//|     val left
//|     val right
//|     output:
//|     stdout
//|     script:
//|     "echo ${left} ${right}"
//| }
//| process PASS {
//|     input:
//|     val thing
//|     output:
//|     val thing
//|     script:
//|     'true'
//| }
//| process READ {
//|     input:
//|     path doc
//|     output:
//|     stdout
//|     script:
//|     "cat ${doc}"
//| }
//file data/a.txt
//| ant
//file data/b.txt
//| bee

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

//== an included process is only named
include { SAY as TALK } from './steps'
workflow { TALK }
//note never-called

//== a variable is only named
words = channel.of('a').view()
words
//quiet never-called

//== mix is not assigned, so a process starves
include { SAY } from './steps'
workflow {
    all = channel.empty()
    all.mix(channel.of('a'))
    SAY(all).view()
}
//note result-unused all = all.mix
//out a

//== steps that are there for their effect
words = channel.of('a')
words.map { word -> println(word) }
words.map { word -> word * 2 }.set { doubled }
words.mix(doubled).view()
//quiet result-unused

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

//== a number from the command line, with a default that is no literal
params.size = 1 + 1
workflow { println(params.size * 2) }
//args --size 3
//note string-param not a number
//out 6

//== a switch with no default
println(params.loud ? 'LOUD' : 'quiet')
//args --loud false
//note string-param
//out quiet

//== true is compared with true
params.loud = false
params.name = 'a'
workflow { println(params.loud == true ? 'LOUD' : params.name) }
//args --loud
//note string-param name: String = 'a'
//out LOUD

//== a number for an operator
params.first = 1
workflow { channel.of('a', 'b', 'c').take(params.first).view() }
//args --first 2
//note string-param
//out a
//out b

//== a default in the config, and a range
channel.of(1..params.last).count().view()
//file nextflow.config
//| params.last = 1
//args --last 3
//note string-param
//out 3

//== text that is printed, converted, or true anyway
include { SAY } from './steps'
params.size = 1
params.loud = false
workflow {
    println("${params.size} ${params.size.toInteger() + 1} ${params.loud ? 'LOUD' : ''}")
    SAY(params.size)
}
//args --size 3 --loud
//quiet string-param

//== a param is set below the include
include { season } from './season'
params.season = 'spring'
workflow { println(season()) }
//file season.nf
//| def season() { "${params.season}" }
//note undefined-param above its `include`
//out spring

//== a param that nothing gives
channel.fromPath(params.input).view()
//note undefined-param `--input VALUE`

//== an optional param
println(params.extra ?: 'none')
//quiet undefined-param

//== a misspelt param on the command line
params.input = 'a'
workflow { println(params.input) }
//args --inptu b
//note unused-param `--input`

//== a param of one's own called profile
println(params.profile)
//args --profile a
//quiet unused-param

//== the shell expanded a pattern
channel.fromPath(params.docs).view()
//args --docs data/a.txt data/b.txt
//note shell-glob --docs 'data/*.txt'

//== a script that reads its arguments
println([params.docs, args])
//args --docs data/a.txt data/b.txt
//quiet shell-glob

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

//== an operator as a function, with no error
birds = channel.of('wren')
view(birds)
//note operator-as-function birds.view()
//out wren

//== an operator as a function, with a closure
sizes = channel.of(1)
map(sizes) { n -> n + 1 } | view
//note operator-as-function sizes.map { n -> n + 1 }
//out 2

//== an operator as a function, with more arguments
left = channel.of([1, 'k'])
join(left, channel.of([2, 'k']), by: 1).view()
//note operator-as-function left.join(channel.of([2, 'k']), by: 1)
//out [k, 1, 2]

//== the larger of two numbers
println(max(1, 2))
//note operator-as-function [1, 2].max()
//out 2

//== operators that a pipe reaches, and a function of the same name
def count(text) { text.size() }
workflow {
    one = take(1)
    channel.of(count('ab')) | mix(channel.empty()) | one | view
}
//quiet operator-as-function
