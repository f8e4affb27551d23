//== a colon after a directive
process SHOW {
    tag: "${id}"
    input:
    val id
    output:
    stdout
    script:
    "echo ${id}"
}
workflow { SHOW('a').view() }
//note punctuation tag "${id}"
//out a

//== an equals sign after a directive
process SHOW {
    cpus = 1
    input:
    val id
    output:
    stdout
    script:
    "echo ${id}"
}
workflow { SHOW('a').view() }
//note punctuation cpus 1
//out a

//== a colon in an output
workflow {
    main:
    rows = channel.of('a').map { error('it compiled') }
    publish:
    rows = rows
}
output {
    rows {
        mode: 'copy'
    }
}
//note punctuation mode 'copy'
//error error "it compiled"

//== equals signs in an output
workflow {
    main:
    rows = channel.of('a').map { error('it compiled') }
    publish:
    rows = rows
}
output {
    rows {
        mode = 'copy'
        path = 'rows'
    }
}
//note punctuation path 'rows'
//error error "it compiled"

//== a mode with no quotes
workflow {
    main:
    rows = channel.of('a').map { error('it compiled') }
    publish:
    rows = rows
}
output {
    rows {
        mode copy
    }
}
//note punctuation mode 'copy'
//error error "it compiled"

//== a file name with no quotes
process SHOW {
    input:
    val id
    output:
    path out.txt
    script:
    "echo a > out.txt"
}
workflow { SHOW('a').view { made -> made.text } }
//note punctuation path 'out.txt'
//out a

//== no comma before an option
process SHOW {
    input:
    val id
    output:
    val(id) emit: word
    script:
    "true"
}
workflow { SHOW('a').view() }
//note punctuation val(id), emit: word
//out a

//== no colon after an option
process SHOW {
    input:
    val id
    output:
    val id, emit word
    script:
    "true"
}
workflow { SHOW('a').view() }
//note punctuation emit: word
//out a

//== options with equals signs
channel.of('id;n\na;1').splitCsv(header=true, sep=';').view { row -> row.id }
//note punctuation header: true, sep: ';'
//out a

//== two inputs on one line
process SHOW {
    input:
    val id, size
    output:
    stdout
    script:
    "echo ${id} ${size}"
}
workflow { SHOW('a', 1).view() }
//note punctuation only one input
//out a 1

//== commas in an include
//file steps.nf
//| def one() { 1 }
//| def two() { 2 }
include { one, two, one as uno } from './steps'
workflow { println(one() + two() + uno()) }
//note punctuation one; two; one as uno
//out 4

//== an include with no braces
//file steps.nf
//| def one() { 1 }
//| def two() { 2 }
include one from './steps'
workflow { println(one()) }
//note punctuation { one }
//out 1

//== a selector with no colon
//file nextflow.config
//| process {
//|     withLabel 'big' { cpus = 1 }
//| }
println 'a'
//note punctuation withLabel: 'big'
//out a

//== a selector outside the process block
//file nextflow.config
//| withLabel: 'big' { cpus = 1 }
println 'a'
//note punctuation outside the `process` block
//out a

//== a colon in configuration
//file nextflow.config
//| trace {
//|     overwrite: true
//| }
println 'a'
//note punctuation overwrite = true
//out a

//== another mistake in a selector
//file nextflow.config
//| process {
//|     withName: 'A' { cpus = }
//| }
println 'a'
//quiet punctuation
//error unexpected-input

//== emit after stdout, with no colon
process A {
    output:
    stdout emit word
    script:
    "printf a"
}
workflow { A().word.view() }
//note punctuation stdout emit: word
//out a

//== emit with neither comma nor colon
process A {
    output:
    path 'a.txt' emit text
    script:
    "touch a.txt"
}
workflow { A().text.view { file -> file.name } }
//note punctuation path 'a.txt', emit: text
//out a.txt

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

//== a name that is far from any other
channel.of(1).flutter { n -> n }
//quiet letter-case
//error unknown-operator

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

//== words with no quotes are not a chain of calls
channel.of(['heron', 'marsh']).map { row -> row[0] at the row[1] }
//quiet punctuation
//error unexpected-input

//== brackets inside a string
println('([{')
//quiet unclosed

//== no comma between values
channel.of('a' 'b').view()
//note punctuation of('a', 'b')
//out a
//out b

//== no commas at all
channel.of('a' 'b' 'c').view()
//note punctuation of('a', 'b', 'c')
//out a
//out b
//out c

//== JavaScript's arrow
channel.of(1).map { row => row }.view()
//note punctuation { row -> row }
//out 1

//== JavaScript's whole closure
channel.of(1).map(row => row.toString()).view()
//note punctuation map { row -> row.toString() }
//out 1

//== R's arrow
x <- 5
y <- 6
println(x + y)
//note punctuation x = 5
//out 11

//== R's vector
println(c(1, 2))
//note punctuation [1, 2]
//out [1, 2]

//== R's pipe
channel.of(1) %>% view
//note punctuation | view
//out 1

//== R's true
println(TRUE)
//note letter-case println(true)
//out true

//== a type in small letters
params {
    dna: string = 'ACGT'
}
workflow { println(params.dna) }
//note letter-case dna: String
//out ACGT

//== a typed input in an untyped process
process P {
    input:
    dna: string
    output:
    stdout
    script:
    "TOTAL=5; printf ${dna}; touch a.txt"
}
workflow { P('A').view() }
//note punctuation val dna
//out A

//== a sequence with no quotes
process P {
    input:
    val dna
    output:
    stdout
    script:
    "TOTAL=5; printf ${dna}; touch a.txt"
}
workflow { P(GATTACA).view() }
//note punctuation P('GATTACA')
//out GATTACA

//== an unknown variable is not made into text
process P {
    input:
    val dna
    output:
    stdout
    script:
    "TOTAL=5; printf ${dna}; touch a.txt"
}
workflow { P(reads).view() }
//quiet punctuation
//error undefined-name

//== a glob with no quotes
channel.fromPath(data/*.txt).count().view()
//note punctuation 'data/*.txt'
//out 2

//== a param's file with no quotes
params.doc = data/a.txt
workflow { println(file(params.doc).name) }
//note punctuation 'data/a.txt'
//out a.txt

//== the name of an env output
process P {
    input:
    val dna
    output:
    env TOTAL
    script:
    "TOTAL=5; printf ${dna}; touch a.txt"
}
workflow { P('A').view() }
//note punctuation env 'TOTAL'
//out 5

//== a comma left over
process P {
    input:
    val dna
    output:
    stdout,
    script:
    "TOTAL=5; printf ${dna}; touch a.txt"
}
workflow { P('A').view() }
//note punctuation one too many
//out A

//== an option after the brackets of a tuple
process P {
    input:
    val dna
    output:
    tuple(val(dna), path('a.txt')), emit: made
    script:
    "TOTAL=5; printf ${dna}; touch a.txt"
}
workflow { P('A').view { dna, _made -> dna } }
//note punctuation tuple val(dna), path('a.txt'), emit
//out A

//== a misspelt label
process P {
    inputs:
    val dna
    output:
    stdout
    script:
    "TOTAL=5; printf ${dna}; touch a.txt"
}
workflow { P('A').view() }
//note misspelling input:
//out A

//== the old name of debug
process P {
    echo true
    script:
    'echo a'
}
workflow { P() }
//note misspelling debug true
//out a

//== a misspelt operator
channel.of(1).fliter { n -> n }.view()
//note misspelling .filter
//out 1

//== the slip is where the name is given
raeds = channel.of(1)
reads.view()
reads.view()
//note misspelling reads = channel
//out 1
//out 1

//== another sample's name is no slip
sample1 = 1
println(sample2)
//quiet misspelling
//error undefined-name

//== no comma in a map of the configuration
//file nextflow.config
//| process.publishDir = [
//|     mode: 'copy'
//|     pattern: '*.txt'
//| ]
println 'a'
//note punctuation mode: 'copy',
//out a

//== text with no quotes in the configuration
//file nextflow.config
//| process.executor = local
println 'a'
//note punctuation 'local'
//out a

//== a selector under an if
//file nextflow.config
//| process {
//|     if (true) {
//|         withName: 'A' { cpus = 1 }
//|     }
//| }
println 'a'
//quiet punctuation
//error unexpected-input

//== in a module
//file words.nf
//| def words() { ['a' 'b'] }
include { words } from './words'
workflow { println(words()) }
//note punctuation ['a', 'b']
//out [a, b]

//== an apostrophe
println('Cetti's warbler')
//note unclosed Cetti\'s
//out Cetti's warbler

//== a bracket that fits in two places gets no edit
println([1, 2].plus([3].reverse())
//note unclosed more than one place

//== dots at the ends of lines
channel.of(1).
    map { n -> n }.
    view()
//note punctuation starts the next line
//out 1

//== an operator with no brackets
channel.of(1).view
//note punctuation .view()
//out 1

//== a map between braces
meta = {id: 'a', n: 1}
println(meta)
//note punctuation [id: 'a', n: 1]
//out [id:a, n:1]

//== a list between round brackets
ns = (1, 2)
println(ns)
//note punctuation [1, 2]
//out [1, 2]

//== an option in the plural
channel.of('id\na').splitCsv(headers: true).view()
//note misspelling header: true
//out [id:a]

//== a label with no colon
process P {
    debug true
    input
    val x
    script:
    "echo ${x}"
}
workflow { P(1) }
//note punctuation input:
//out 1

//== parts of a tuple with no brackets
process P {
    debug true
    input:
    tuple val x, val y
    script:
    "echo ${x}${y}"
}
workflow { P([1, 2]) }
//note punctuation tuple val(x), val(y)
//out 12

//== a bracket that is missing inside a word
doses = channel.of(2)
channel.of(1).combinedoses).view()
//note unclosed combine(doses)
//out [1, 2]
