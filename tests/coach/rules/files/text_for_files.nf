//== names in a channel
include { READ } from './steps'
workflow { READ(channel.of('data/a.txt', 'data/b.txt')).view() }
//note string-for-path
//out ant
//out bee

//== a field of a sheet, in a tuple
process SHOW {
    input:
    tuple val(id), path(doc)
    output:
    stdout
    script:
    "cat ${doc}"
}
workflow { SHOW(channel.of('a,data/a.txt').splitCsv()).view() }
//note string-for-path tuple(id, file(doc))
//out ant

//== pieces of text for a path input
include { READ } from './steps'
workflow { READ(channel.of('>x\nAC\n').splitFasta()).view() }
//note string-for-path file: true
//out >x
//out AC

//== the old qualifier writes the name into a file
process SHOW {
    input:
    file doc
    output:
    stdout
    script:
    "cat ${doc}"
}
workflow { SHOW('data/a.txt').view() }
//note string-for-path old `file` qualifier
//out ant

//== splitting a file's name
channel.of('data/a.txt').splitCsv().view()
//note string-for-path never opened
//out [ant]

//== a property of files on text
channel.of('data/a.txt').view { name -> name.baseName }
//note string-for-path
//out a

//== an absolute name is accepted
include { READ } from './steps'
workflow { READ("${launchDir}/data/a.txt").view() }
//quiet string-for-path
//out ant

//== empty text for an absent file
process FRAME {
    input:
    tuple val(id), path(front), path(back)
    script:
    'true'
}
workflow { FRAME(channel.of(['coin', file('data/a.txt'), ''])) }
//note string-for-path `[]`

//== null for an absent file
process FRAME {
    input:
    tuple val(id), path(back)
    script:
    'true'
}
workflow { FRAME(channel.of(['coin', null])) }
//note string-for-path `[]`
