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

//== another ending, through a param, starves a process
include { READ } from './steps'
params.docs = 'data/*.text'
workflow { READ(channel.fromPath(params.docs)).view() }
//note empty-glob `data/` holds `a.txt` and `b.txt`
//out ant
//out bee

//== file pairs with another mark
channel.fromFilePairs('*_{1,2}.fq', checkIfExists: true).view { id, _reads -> id }
//file x_R1.fq
//file x_R2.fq
//note empty-glob
//out x

//== the files lie in a folder below
channel.fromPath('*.txt').view { doc -> doc.name }
//note empty-glob `data/*.txt` does match
//out a.txt
//out b.txt

//== the pattern matches folders
channel.fromPath('dat*').view { found -> found.name }
//note empty-glob matches folders
//out data

//== nothing is near
channel.fromPath('nowhere/*.bam').view()
//note empty-glob There is no folder `nowhere/`

//== ifEmpty further on
channel.fromPath('*.bam').map { found -> found.name }.ifEmpty('none').view()
//quiet empty-glob

//== a task gets a link that leads nowhere
include { READ } from './steps'
workflow { READ(file('Data/a.txt')).view() }
//note missing-file leads nowhere
//out ant

//== a name that stands for no file
process MAYBE {
    input:
    path extra
    script:
    "echo ${extra.name == 'NO_FILE' ? 'none' : extra}"
}
workflow { MAYBE(file('NO_FILE')) }
//quiet missing-file

//== the method reads a sheet with tabs
println(file('s.tsv').splitCsv(header: true)[0].size)
//file s.tsv
//| id	size
//| a	1
//note csv-format sep: '\t'
//out 1

//== a header in other capitals
channel.of('Sample ID,size\na,1').splitCsv(header: true).view { row -> "$row.sample_id" }
//note csv-format headed `'Sample ID'`
//out a

//== odd rows that a filter removes
channel.of('id,size\na,1\n,\n').splitCsv(header: true).filter { row -> row.id }.view()
//quiet csv-format

//== text keeps the mark
println(file('m.txt').readLines()[0] == 'id')
//file m.txt
//| ﻿id
//note byte-order-mark `m.txt`
//out true

//== splitText drops the mark
channel.fromPath('m.txt').splitText().view { line -> line.trim() == 'id' }
//file m.txt
//| ﻿id
//quiet byte-order-mark
//out true

//== names in a channel
include { READ } from './steps'
workflow { READ(channel.of('data/a.txt', 'data/b.txt')).view() }
//note string-for-path
//out ant
//out bee

//== a field of a sheet, in a tuple
process SHOW {
    input:
    tuple val(id), path(doc)
    output:
    stdout
    script:
    "cat ${doc}"
}
workflow { SHOW(channel.of('a,data/a.txt').splitCsv()).view() }
//note string-for-path tuple(id, file(doc))
//out ant

//== pieces of text for a path input
include { READ } from './steps'
workflow { READ(channel.of('>x\nAC\n').splitFasta()).view() }
//note string-for-path file: true
//out >x
//out AC

//== the old qualifier writes the name into a file
process SHOW {
    input:
    file doc
    output:
    stdout
    script:
    "cat ${doc}"
}
workflow { SHOW('data/a.txt').view() }
//note string-for-path old `file` qualifier
//out ant

//== splitting a file's name
channel.of('data/a.txt').splitCsv().view()
//note string-for-path never opened
//out [ant]

//== a property of files on text
channel.of('data/a.txt').view { name -> name.baseName }
//note string-for-path
//out a

//== an absolute name is accepted
include { READ } from './steps'
workflow { READ("${launchDir}/data/a.txt").view() }
//quiet string-for-path
//out ant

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

//== the name comes from an input
process NOTE {
    input:
    val word
    output:
    path "${word}.txt"
    script:
    "touch ${word}.out"
}
workflow { NOTE(channel.of('a', 'b')).view { made -> made.name } }
//note missing-output
//out a.out
//out b.out

//== the script only printed
process NOTE {
    output:
    path 'note.txt'
    script:
    """
    echo hello
    """
}
workflow { NOTE().view { made -> made.text } }
//note missing-output printed its result
//out hello

//== only an input matches
process KEEP {
    input:
    path doc
    output:
    path '*.txt'
    script:
    'true'
}
workflow { KEEP(file('data/a.txt')).view { kept -> kept.name } }
//note missing-output includeInputs
//out a.txt

//== the file is in a folder, and the failure is ignored
process NOTE {
    errorStrategy 'ignore'
    output:
    path 'note.txt'
    script:
    'mkdir out; touch out/note.txt'
}
workflow { NOTE().view { made -> made.name } }
//note missing-output `out/note.txt`
//out note.txt

//== an output outside the folder
process NOTE {
    output:
    path "${launchDir}/note.txt"
    script:
    'true'
}
workflow { NOTE() }
//note missing-output outside the task's folder

//== an optional output
process NOTE {
    output:
    path 'note.txt', optional: true
    script:
    'true'
}
workflow { NOTE() }
//quiet missing-output

//== the output block overwrites
process NOTE {
    input:
    tuple val(meta), path(doc)
    output:
    path 'note.txt'
    script:
    'echo "$PWD" > note.txt'
}
workflow {
    main:
    NOTE(channel.fromPath('data/*').map { doc -> [[id: doc.baseName], doc] }).view { made -> made.name }
    publish:
    notes = NOTE.out
}
output { notes { path 'notes' } }
//args -output-format none
//note publish-overwrite 2 files were published as `results/notes/note.txt`
//out a_note.txt
//out b_note.txt

//== a tool chooses the name
process NOTE {
    publishDir 'results', mode: 'copy'
    input:
    val n
    output:
    path '*.log'
    script:
    "echo ${n} > tool.log"
}
workflow { NOTE(channel.of(1, 2)).count().view() }
//note publish-overwrite saveAs
//out 2

//== a folder for each task
process NOTE {
    publishDir { "results/${n}" }
    input:
    val n
    output:
    path 'note.txt'
    script:
    'touch note.txt'
}
workflow { NOTE(channel.of(1, 2)) }
//quiet publish-overwrite

//== an input file is published
workflow {
    main:
    docs = channel.fromPath('data/*')
    publish:
    copies = docs
}
output { copies { path '.' } }
//note not-published (2 times)

//== publishDir with nothing declared
process NOTE {
    publishDir 'results'
    script:
    'touch note.txt'
}
workflow { NOTE() }
//note not-published declares no file

//== an input rides along with a result
workflow {
    main:
    made = channel.of('x').collectFile(name: 'x.txt').map { note -> [file('data/a.txt'), note] }
    publish:
    notes = made
}
output { notes { path '.' } }
//quiet not-published

//== files() finds nothing for a process
include { READ } from './steps'
workflow { READ(files('data/*.text')).view() }
//note empty-glob gives an empty list
//out ant
//out bee

//== files() is asked whether there are any
println(files('*.bam') ? 'some' : 'none')
//quiet empty-glob

//== a task writes through its input
//file a.txt
//| a
process A {
    input:
    path text
    script:
    "sleep 0.05; echo b >> ${text}"
}
workflow { A(file('a.txt')) }
//note input-changed `a.txt` itself changed

//== a task writes to a copy of its input
//file a.txt
//| a
process A {
    stageInMode 'copy'
    input:
    path text
    script:
    "sleep 0.05; echo b >> ${text}"
}
workflow { A(file('a.txt')) }
//quiet input-changed

//== a result is published over the folder of an input
//file data/a.txt
//| a
process A {
    publishDir '.', mode: 'copy'
    input:
    path text
    output:
    path 'data'
    script:
    "sleep 0.05; mkdir data"
}
workflow { A(file('data/a.txt')) }
//note set-aside Your own `a.txt` and `b.txt` can now be found in `set-aside/1/data`

//== cleanup removes what a result links to
//file nextflow.config
//| cleanup = true
process A {
    publishDir 'results'
    output:
    path 'a.txt'
    script:
    "touch a.txt"
}
workflow { A() }
//note cleanup-broke-links `results/a.txt`

//== cleanup leaves a copy
//file nextflow.config
//| cleanup = true
process A {
    publishDir 'results', mode: 'copy'
    output:
    path 'a.txt'
    script:
    "touch a.txt"
}
workflow { A() }
//quiet cleanup-broke-links

//== a move would empty an input folder
//file data/a.txt
//| a
process A {
    publishDir 'results', mode: 'move'
    input:
    path folder
    output:
    path 'data/a.txt'
    script:
    'true'
}
workflow { A(file('data')) }
//note set-aside `data/a.txt` was copied to `results/data/a.txt`, not moved

//== an input is published where it already is
//file data/a.txt
//| a
process A {
    publishDir 'data'
    input:
    path text
    output:
    path text
    script:
    "sleep 0.05"
}
workflow { A(file('data/a.txt')) }
//quiet input-changed

//== a file that is moved before the next task reads it
process A {
    publishDir 'results', mode: 'move'
    output:
    path 'a.txt'
    script:
    "printf a > a.txt"
}
process B {
    input:
    path text
    output:
    stdout
    script:
    "cat ${text} | sort"
}
workflow { B(A()).view() }
//note missing-file mode: 'copy'
//out a

//== a path from Windows
//file data/a.txt
//| a
println(file('data\\a.txt', checkIfExists: true).name)
//note missing-file Folders are separated by
//out a.txt

//== a reused task names a file that has changed
//file read.txt
//| a
process A {
    script:
    "cat ${projectDir}/read.txt >> ${projectDir}/written.txt"
}
workflow { A() }
//edited read.txt
//note outdated-cache `read.txt` has changed

//== a reused task only writes to the file that has changed
//file read.txt
//| a
process A {
    script:
    "cat ${projectDir}/read.txt >> ${projectDir}/written.txt"
}
workflow { A() }
//edited written.txt
//quiet outdated-cache
