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

//== a reused task runs a changed program whose name touches a quote
//file bin/greet.sh
//| echo one
process A {
    script:
    'greet.sh'
}
workflow { A() }
//edited bin/greet.sh
//note outdated-cache `bin/greet.sh` has changed

//== a program in bin imports a helper that has changed
//file bin/greet.sh
//| source words.sh
//file bin/words.sh
//| echo one
process A {
    script:
    'bash greet.sh now'
}
workflow { A() }
//edited bin/words.sh
//note outdated-cache `greet.sh` loads that file

//== a file inside an input folder has changed
//file box/deep/one.txt
//| 1
process A {
    input:
    path box
    script:
    "cat ${box}/deep/*"
}
workflow { A(file('box')) }
//edited box/deep/one.txt
//note outdated-cache `box/deep/one.txt` has changed

//== a variable of the env scope has changed
//file nextflow.config
//| env.WORD = params.word
process A {
    script:
    'echo $WORD'
}
workflow { A() }
//args --word one
//again --word two -resume
//note outdated-cache `env.WORD` has changed

//== a variable that the script does not read has changed
//file nextflow.config
//| env.WORD = params.word
process A {
    script:
    'true'
}
workflow { A() }
//args --word one
//again --word two -resume
//quiet outdated-cache

//== a function gives the script another value
def word() { params.word }
process A {
    script:
    "echo ${word()}"
}
workflow { A() }
//args --word one
//again --word two -resume
//note outdated-cache the result of `word`

//== storeDir gives a new input the old result
process KEEP {
    storeDir 'store'
    input:
    val word
    output:
    path 'seed.txt'
    script:
    "echo ${word} > seed.txt"
}
workflow { KEEP(params.word) }
//args --word one
//again --word two
//note store-dir another input `word`

//== storeDir gives the same input its result
process KEEP {
    storeDir 'store'
    input:
    val word
    output:
    path 'seed.txt'
    script:
    "echo ${word} > seed.txt"
}
workflow { KEEP(params.word) }
//args --word one
//again --word one
//quiet store-dir

//== storeDir with only optional outputs
//file store/other.txt
//| 1
process KEEP {
    output:
    path 'seed.txt', optional: true
    script:
    'touch seed.txt'
}
workflow { KEEP() }
//args -process.storeDir=store
//note store-dir holds none of its outputs

//== an unsorted collectFile is new in each run
process READ {
    input:
    path sheet
    output:
    stdout
    script:
    "cat ${sheet}"
}
workflow { READ(channel.of('b', 'a').collectFile(name: 'x.txt', sort: false)).view() }
//again -resume
//note never-cached `x.txt` is new each time
//out ba

//== a sorted collectFile is reused
process READ {
    input:
    path sheet
    script:
    "cat ${sheet}"
}
workflow { READ(channel.of('b', 'a').collectFile(name: 'x.txt')) }
//again -resume
//quiet never-cached
