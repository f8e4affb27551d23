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
