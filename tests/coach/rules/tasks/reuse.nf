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
