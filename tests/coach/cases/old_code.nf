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

//== a whole pipeline, with tuples, forks, globals and several outputs
#!/usr/bin/env nextflow
nextflow.enable.dsl = 1
params.docs = 'data/*.txt'
mark = '!'

// Each file, with its name.
Channel
    .frompath(params.docs)
    .map { doc -> [doc.baseName, doc] }
    .into { for_count; for_names }

process COUNT {
    echo false

    input:
    set id, file(doc) from for_count
    each n from 1, 2

    output:
    set val(id), file('n.txt') into counts, spare
    file 'x.log' optional true into logs

    """
    echo ${id}${n}${mark} > n.txt
    """
}

process GATHER {
    input:
    file 'n?.txt' from counts.map { it[1] }.collect()

    output:
    stdout result

    script:
    "sort n*.txt"
}

result.println()
for_names.count().println()
//note dsl1 COUNT(for_count, channel.of(1, 2), mark)
//out a1!
//out a2!
//out b1!
//out b2!
//out 2

//== a process that was meant to start by itself
params.word = 'a'
println "starting"
process SHOW {
    debug true
    script:
    "echo ${params.word} $PWD > /dev/null; echo ${params.word}"
}
//note dsl1 SHOW()
//out starting
//out a

//== a list variable feeds a process
sizes = [1, 2]
process SHOW {
    debug true
    input:
    val size from sizes
    script:
    "echo ${size}"
}
//note dsl1 channel.fromList(sizes)
//out 1
//out 2

//== from is left over in a script that has a workflow
process SHOW {
    input:
    val word from words
    output:
    stdout
    script:
    "echo ${word}"
}
workflow { SHOW(channel.of('a')).view() }
//note dsl1
//out a

//== the into operator
channel.of(1).into { left; right }
left.mix(right).view()
//note dsl1 `into` is DSL1
//out 1
//out 1

//== the println operator
channel.of(1).println()
//note dsl1
//out 1

//== old forms that still run
Channel.from(1, 2).set { numbers }
numbers.view()
//quiet dsl1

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
}
//note loop `find`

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

//== frompath
Channel.frompath('data/*').count().view()
//note letter-case `fromPath`
//out 2

//== an operator with underscores
channel.of(['k', 1]).group_tuple().view()
//note letter-case
//out [k, [1]]

//== a property
println(file('data/a.txt').basename)
//note letter-case
//out a

//== another kind of typo has its hint already
channel.of(1).fliter { n -> n }
//quiet letter-case
//error unknown-operator

//== constants and functions
println([True, None, len('abc'), str(1 + 2), int('4'), sorted([2, 1]), list(range(2))])
//note python-habit `True`
//out [true, null, 3, 3, 4, [1, 2], [0, 1]]

//== methods
println(' Ab'.lower().lstrip().startswith('a'))
println([a: 1].keys())
//note python-habit toLowerCase
//out true
//out [a]

//== append
def seen = []
seen.append(1)
println(seen)
//note python-habit `.add()`
//out [1]

//== join the other way round
println('-'.join(['a', 'b']))
//note python-habit
//out a-b

//== print with several values
println('a', 1)
//note python-habit
//out a 1

//== comments, and a script's own
# a comment
process SHOW {
    debug true  # another
    script:
    """
    echo a # bash's
    """
}
workflow { SHOW() }
//note python-habit (2 times)
//out a

//== blocks with colons
for n in range(1, 4):
    if n == 1 and not n > 2:
        println('one')
    elif n in [2] or False:
        println('two')
    else:
        println(f'{n} is {{more}}')
//note python-habit
//out one
//out two
//out 3 is {more}

//== a function with a colon
def twice(n):
    return n * 2

workflow { println(twice(2)) }
//note python-habit
//out 4

//== dictionaries, slices and comprehensions
def meta = {'id': 'abc'}
println([meta.id[1:], meta.id[:2], [n * 2 for n in [1, 2, 3] if n > 1]])
//note python-habit
//out [bc, ab, [4, 6]]

//== an f-string as an argument
def n = 2.5
println f"{n:.2f}"
//note python-habit
//out 2.50

//== functions of one's own with Python's names
def len(word) { word.size() }
workflow { println(len('ab') + missing) }
//quiet python-habit
//error undefined-name

//== curly quotes round an apostrophe, and a non-breaking space
println(“it’s” + ‘ so’)
//note pasted-character no-break space
//out it’s so

//== a long dash in a script
process SHOW {
    output:
    stdout
    script:
    "echo a b | wc –w | tr -d ' '; ls –d ."
}
workflow { SHOW().view() }
//note pasted-character en dash
//out 2
//out .

//== curly quotes as text
println('“so” – she said')
//quiet pasted-character

//== a closure is never closed
workflow {
    channel.of(1).map { n ->
        n * 2
    .view()
}
//note unclosed line 2
//out 2

//== a process is never closed
process SHOW {
    debug true
    script:
    'echo a'

workflow {
    SHOW()
}
//note unclosed line 1
//out a

//== a string is never closed
channel.of('a', 'b).view()
//note unclosed
//out a
//out b

//== a script is never closed
process SHOW {
    debug true
    script:
    """
    echo a
}
workflow { SHOW() }
//note unclosed
//out a

//== a list is never closed
println([1, 2)
//note unclosed
//out [1, 2]

//== brackets inside a string
println('([{')
//quiet unclosed

//== a conditional expression
def n = 2
println('many' if n > 1 else 'one')
//note python-habit
//out many

//== a chained comparison
channel.of(7, 9).filter { ph -> 6.5 <= ph <= 8 }.view()
//note python-habit 6.5 <= ph && ph <= 8
//out 7

//== sum as a function
channel.of([1, 2]).view { sizes -> sum(sizes) }
//note python-habit sizes.sum()
//out 3
