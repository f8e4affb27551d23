//== several of the script's own variables fold into one note
process LOOP {
    output:
    stdout
    script:
    """
    end=!
    for word in a b; do
        echo $word${end} | awk '{print $NF}'
    done
    """
}
workflow { LOOP().view() }
//note bash-variable (3 times)
//out a!
//out b!

//== a name that could be either
process SHOW {
    script:
    "echo $sample"
}
workflow { SHOW() }
//note bash-variable declare `val sample`

//== a command substitution is dropped
process SHOW {
    output:
    stdout
    script:
    """
    echo $(echo inner)
    """
}
workflow { SHOW().view() }
//note bash-variable drops `$(`
//out inner

//== bash's own forms of a placeholder
process SHOW {
    output:
    stdout
    script:
    """
    name=a.txt
    echo ${name%.txt} ${#name}
    """
}
workflow { SHOW().view() }
//note bash-variable written for bash
//out a 5

//== an input is escaped by mistake
process SHOW {
    input:
    val word
    output:
    stdout
    script:
    "echo \${word}"
}
workflow { SHOW('a').view() }
//note bash-variable Remove the backslash
//out a

//== the shell's variables in a workflow
println("$PWD" == "${launchDir}")
println(file($PWD) == launchDir)
//note bash-variable launchDir
//out true
//out true

//== a misspelt input is no bash variable
process SHOW {
    input:
    val sample
    script:
    "echo ${sampel} \$HOME; false"
}
workflow { SHOW('a') }
//note misspelling sample
//error task-failed
//then command-failed

//== a backslash in a script
process DOTS {
    output:
    stdout
    script:
    "echo a.b | sed 's/\./-/'"
}
workflow { DOTS().view() }
//note lost-backslash
//out a-b

//== a backslash in single quotes
println('a1.'.replaceAll('\d\.', '!'))
//note lost-backslash
//out a!

//== escapes that exist
println("a\tb\\d" ==~ /a\tb\\d/)
//quiet lost-backslash

//== an ending after a bare name
process SHOW {
    input:
    val id
    output:
    stdout
    script:
    "echo $id.cold"
}
workflow { SHOW('a').view() }
//note missing-braces ${id}.cold
//out a.cold

//== an underscore after a bare name
process SHOW {
    input:
    val id
    output:
    stdout
    script:
    "echo $id_sign"
}
workflow { SHOW('a').view() }
//note missing-braces ${id}_sign
//out a_sign

//== bash's own variable starts like an input
process SHOW {
    input:
    val id
    output:
    stdout
    script:
    "id_old=1; echo $id_old"
}
workflow { SHOW('a').view() }
//note bash-variable
//out 1

//== a real property after a bare name
channel.of([id: 'a']).view { meta -> "$meta.id" }
//quiet missing-braces

//== a dollar that is escaped
process LOOP {
    script:
    "for n in 1; do echo \$n; done"
}
workflow { LOOP() }
//quiet bash-variable

//== an escaped line break leaves a here-document open
process WORDS {
    output:
    stdout
    script:
    """
    echo 'a b' | tr ' ' '\n' > words.txt
    cat <<-END
    tool
    END
    """
}
workflow { WORDS().view() }
//note lost-backslash '\\n'
//out tool
