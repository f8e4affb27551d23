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

//== a plain list as an argument
include { SAY } from './steps'
workflow { SAY(['a', 'b']).view() }
//note list-as-item channel.fromList(['a', 'b'])
//out a
//out b

//== a row of a sheet, in a pipe
include { SAY } from './steps'
workflow { channel.of('a\nb') | splitCsv | SAY | view }
//note list-as-item each row as a list
//out a
//out b

//== a list in an output's name is the cause of the missing file
process NOTE {
    input:
    val word
    output:
    path "${word}.txt"
    script:
    "touch ${word}.txt"
}
workflow {
    words = ['a', 'b']
    NOTE(channel.of(words)).view { made -> made.name }
}
//note list-as-item flatten
//out a.txt
//out b.txt

//== a list that the script joins, or hands to Python
process JOIN {
    input:
    val words
    script:
    "echo ${words.join(' ')}"
}
process TOTAL {
    input:
    val numbers
    script:
    """
    #!/usr/bin/env python3
    print(sum(${numbers}))
    """
}
workflow {
    JOIN(['a', 'b'])
    TOTAL([1, 2])
}
//quiet list-as-item

//== a grouped list in a loop
process LOOP {
    input:
    tuple val(key), val(words)
    output:
    stdout
    script:
    "for w in $words; do echo ${key}\$w; done"
}
workflow { LOOP(channel.of(['k', 'a'], ['k', 'b']).groupTuple()).view() }
//note list-in-script `[a, b]`
//out ka
//out kb

//== a gathered list that is only printed
include { SAY } from './steps'
workflow { SAY(channel.of('a', 'b').collect()) }
//quiet list-in-script

//== quotes that belong to Python, inside a bash script
process SHOW {
    input:
    path doc
    output:
    stdout
    script:
    """
    python3 - <<END
    print(open('${doc}').read())
    END
    """
}
workflow { SHOW(file('to do.txt')).view() }
//file to do.txt
//| dig
//note quoted-path open('${doc.name}')
//out dig

//== a test for a file keeps its quotes
process SHOW {
    input:
    path doc
    output:
    stdout
    script:
    """
    if [ -f "${doc}" ]; then echo found; fi
    """
}
workflow { SHOW(file('to do.txt')).view() }
//file to do.txt
//note quoted-path [ -f "${doc.name}" ]
//out found

//== lint leaves alone the quotes of a test, of R and of SQL
process SHOW {
    input:
    path doc
    script:
    """
    [ -f "${doc}" ] || true
    : Rscript -e "read.csv('${doc}')"
    cat <<END
    select * from '${doc}';
    END
    """
}
workflow { SHOW(file('data/a.txt')) }
//lint
//quiet quoted-path

//== pairs of a sample and its file are not flattened
process LABEL {
    input:
    val name
    output:
    path "${name}.txt"
    script:
    "echo hi > ${name}.txt"
}
workflow { LABEL(channel.of(['ant', 'ant.csv'], ['bee', 'bee.csv'])) }
//note list-as-item tuple val(name), val(part2)

//== nor is a single such pair
include { SAY } from './steps'
workflow { SAY(channel.of(['ant', 'ant.csv'])) }
//note list-as-item tuple val(

//== a file that is staged under a fixed name has no space in it
process SHOW {
    input:
    path doc, stageAs: 'input.txt'
    script:
    "cat '${doc}'"
}
workflow { SHOW(file('data/a.txt')) }
//lint
//quiet quoted-path

//== an apostrophe in a bare value of a map
process CARD {
    input:
    val bird
    script:
    "echo hello > ${bird.name}.txt"
}
workflow { CARD([name: "Cetti's warbler"]) }
//note broken-script Cetti's warbler

//== a line break in a value of a Python script
process SAY {
    input:
    val text
    script:
    """
    #!/usr/bin/env python3
    print(len([${text}]))
    """
}
workflow { SAY('1,\n2') }
//note broken-script leaves `SAY`'s script indented

//== an apostrophe between double quotes
process CARD {
    input:
    val bird
    script:
    """
    echo "${bird}"; exit 1
    """
}
workflow { CARD("Cetti's warbler") }
//error task-failed
//quiet broken-script
