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
