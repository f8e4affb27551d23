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

//== a variable named like a directive
path = 'a'
println(pth)
//quiet punctuation
//error undefined-name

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
