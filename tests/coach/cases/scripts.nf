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
    "echo ${sampel} \$HOME"
}
workflow { SHOW('a') }
//quiet bash-variable
//error undefined-name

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

//== a script in single quotes keeps its own dollars
process SHOW {
    input:
    val word
    output:
    stdout
    script:
    '''
    n=1
    echo "${word}" $n
    '''
}
workflow { SHOW('a').view() }
//note single-quotes
//out a 1

//== a glob in single quotes is the cause of the empty channel
params.folder = 'data'
workflow { channel.fromPath('${params.folder}/*.txt').count().view() }
//note single-quotes
//out 2

//== dollars that are meant for bash, env and regular expressions
process SHOW {
    input:
    env 'WORD'
    val n
    output:
    stdout
    script:
    'for n in 1; do echo $WORD $n ${HOME:+x} > /dev/null; done'
}
workflow { SHOW('a', 1).view { word -> 'ab'.replaceAll(/(?<word>a)/, '${word}') } }
//quiet single-quotes

//== braces alone, in single quotes
channel.of([id: 'a']).view { meta -> 'id {meta.id}' }
//note missing-dollar
//out id a

//== braces of a glob and of awk
channel.of('a').view { word -> "{a,b} {print} ${word}" + '{other}' }
//quiet missing-dollar

//== quotes round several files
process SHOW {
    input:
    path docs
    output:
    stdout
    script:
    """
    sort "${docs}"
    """
}
workflow { SHOW(files('data/*')).view() }
//note quoted-path one word of 2 file names
//out ant
//out bee

//== a Python script gets the backslash
process SHOW {
    input:
    path doc
    output:
    stdout
    script:
    """
    #!/usr/bin/env python3
    print(open('$doc').read())
    """
}
workflow { SHOW(file('to do.txt')).view() }
//file to do.txt
//| dig
//note quoted-path `.name`
//out dig

//== lint sees the quotes before they bite
process SHOW {
    input:
    path doc
    output:
    stdout
    script:
    "cat \"${doc}\""
}
workflow { SHOW(file('data/a.txt')).view() }
//lint
//note quoted-path will break
//out ant

//== quotes round a plain name, a message and a test
process SHOW {
    input:
    path doc
    script:
    """
    echo "${doc}"
    [ -n "${doc}" ] && cat ${doc} '${doc.name}'
    """
}
workflow { SHOW(file('to do.txt')) }
//file to do.txt
//lint
//quiet quoted-path

//== a baseName with a space
process COPY {
    input:
    path doc
    output:
    path "${doc.baseName}.bak"
    script:
    "cat ${doc} > ${doc.baseName}.bak"
}
workflow { COPY(file('to do.txt')).view { made -> made.name } }
//file to do.txt
//note unquoted-name `'to do'`
//out to do.bak

//== words that are meant to be split
process SHOW {
    input:
    val command
    script:
    "${command} > /dev/null"
}
workflow { SHOW('ls .') }
//quiet unquoted-name

//== one task's stdout in the next one's command
include { SAY } from './steps'
process MARK {
    input:
    val word
    output:
    stdout
    script:
    "echo ${word} done"
}
workflow { MARK(SAY('a')).view() }
//note trailing-newline `'a\n'`
//out a done

//== a line break at the end of a line
include { SAY; SAY as AGAIN } from './steps'
workflow { AGAIN(SAY('a')) }
//quiet trailing-newline

//== a script of one's own beside main.nf
process RUN {
    script:
    'tool.sh'
}
workflow { RUN() }
//file tool.sh
//note command-not-found Move `tool.sh` into `bin/`

//== a script in bin
process RUN {
    script:
    'tool.sh'
}
workflow { RUN() }
//file bin/tool.sh
//| #!/bin/sh
//quiet command-not-found

//== a misspelt command in a pipe
process COUNT {
    script:
    """
    srot /dev/null | wc -l
    """
}
workflow { COUNT() }
//note hidden-failure srot: command not found
//error task-failed
//then command-not-found

//== a pipe that only chatters
process COUNT {
    script:
    'echo working >&2; echo a | wc -l'
}
workflow { COUNT() }
//quiet hidden-failure

//== single quotes in publishDir are why files overwrite each other
process NOTE {
    publishDir 'results/${n}'
    input:
    val n
    output:
    path 'note.txt'
    script:
    'touch note.txt'
}
workflow { NOTE(channel.of(1, 2)).count().view() }
//note single-quotes in a closure
//out 2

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
