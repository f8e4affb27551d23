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

//== files() finds nothing for a process
include { READ } from './steps'
workflow { READ(files('data/*.text')).view() }
//note empty-glob gives an empty list
//out ant
//out bee

//== files() is asked whether there are any
println(files('*.bam') ? 'some' : 'none')
//quiet empty-glob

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
//note missing-file `/` between folders
//out a.txt

//== a glob goes into a hidden folder
//file d/.ipynb_checkpoints/x.txt
//file d/new/x.txt
channel.fromPath('d/*/x.txt')
//note stray-match .ipynb_checkpoints

//== a glob goes into the work folder
//file work/ab/cd/x.txt
channel.fromPath('**/x.txt')
//note stray-match `work`

//== a hidden folder that the pattern names
//file d/.old/x.txt
channel.fromPath('d/.old/*.txt')
//quiet stray-match

//== another sample's file is not offered
//file s_1.fq
println(file('s_2.fq', checkIfExists: true))
//note missing-file Check the name

//== nor is an index
//file a.bai
channel.fromPath('*.bam')
//note empty-glob Check the pattern
