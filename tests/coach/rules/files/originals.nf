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
//note set-aside your own `a.txt` and `b.txt` went to `set-aside/1/data`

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
//quiet set-aside

//== a task writes into its input folder
//file box/old.txt
//| 1
process FILL {
    input:
    path box
    script:
    "sleep 0.05; touch ${box}/item"
}
workflow { FILL(file('box')) }
//note input-changed `box` itself changed
