//== no output label, above a file
process A {
    input:
    val x
    path "${x}.txt"
    script:
    "echo > ${x}.txt"
}
workflow { A('a').view { file -> file.name } }
//note missing-label read as an input
//out a.txt

//== no output label, above a tuple
process A {
    input:
    val x
    tuple val(x), path("*.txt")
    script:
    "touch a.txt"
}
workflow { A(1).view { x, _file -> x } }
//note missing-label `output:`
//out 1

//== no output label, above a named output
process A {
    input:
    val x
    path "a.txt", emit: a
    script:
    "touch a.txt"
}
workflow { A(1).a.view { file -> file.name } }
//note missing-label `output:`
//out a.txt

//== no input label
process A {
    val x
    output:
    stdout
    script:
    "printf ${x}"
}
workflow { A(1).view() }
//note missing-label `input:`
//out 1

//== no label at all above an output
process A {
    cpus 1
    path "a.txt"
    script:
    "touch a.txt"
}
workflow { A().view { file -> file.name } }
//note missing-label read as a directive
//out a.txt

//== an input with a fixed name is no output
process A {
    input:
    path "a.txt"
    script:
    "cat a.txt"
}
workflow { A(file('main.nf')); println(nope) }
//quiet missing-label
//error undefined-name
