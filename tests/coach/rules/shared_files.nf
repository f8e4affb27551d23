//== the files that every case in these folders is given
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
