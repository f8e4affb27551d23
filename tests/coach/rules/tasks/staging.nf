//== collected files as val, in a tuple
process SHOW {
    input:
    tuple val(key), val(docs)
    output:
    stdout
    script:
    "sort ${docs}"
}
workflow { SHOW(channel.fromPath('data/*').map { doc -> ['k', doc] }.groupTuple()).view() }
//note val-for-path
//out ant
//out bee

//== an output named after a val file lies outside
process COPY {
    input:
    val doc
    output:
    path "${doc}.bak"
    script:
    "cp ${doc} ${doc}.bak"
}
workflow { COPY(file('data/a.txt')).view { made -> made.name } }
//note val-for-path
//out a.txt.bak

//== a relative name as val
process SHOW {
    input:
    val doc
    output:
    stdout
    script:
    "cat ${doc}"
}
workflow { SHOW('data/a.txt').view() }
//note val-for-path SHOW(file('data/a.txt'))
//out ant

//== a path that is only printed, or passed on
include { SAY; PASS } from './steps'
workflow { SAY(PASS(file('data/a.txt'))) }
//quiet val-for-path

//== a param names a file in a script
params.doc = 'data/a.txt'
process SHOW {
    input:
    val n
    output:
    stdout
    script:
    "head -n ${n} ${params.doc}"
}
workflow { SHOW(1).view() }
//note unstaged-file SHOW(1, file(params.doc))
//out ant

//== a failure that has nothing to do with files
process FAIL {
    script:
    'echo data/a.txt > list; exit 3'
}
workflow { FAIL() }
//quiet unstaged-file
//error task-failed

//== two tasks wrote one name
process NOTE {
    input:
    val word
    output:
    path 'note.txt'
    script:
    "echo ${word} > note.txt"
}
process BOTH {
    input:
    path one
    tuple val(id), path(other)
    output:
    stdout
    script:
    "sort ${one} ${other}"
}
workflow {
    notes = NOTE(channel.of('a', 'b')).toSortedList { note -> note.text }
    BOTH(notes.map { both -> both[0] }, notes.map { both -> ['k', both[1]] }).view()
}
//note name-collision one from `NOTE (1)` and one from `NOTE (2)`
//out a
//out b

//== names that differ
include { READ } from './steps'
workflow { READ(channel.fromPath('data/*').collect()) }
//quiet name-collision
