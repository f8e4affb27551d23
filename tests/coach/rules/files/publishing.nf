//== the output block overwrites
process NOTE {
    input:
    tuple val(meta), path(doc)
    output:
    path 'note.txt'
    script:
    'echo "$PWD" > note.txt'
}
workflow {
    main:
    NOTE(channel.fromPath('data/*').map { doc -> [[id: doc.baseName], doc] }).view { made -> made.name }
    publish:
    notes = NOTE.out
}
output { notes { path 'notes' } }
//args -output-format none
//note publish-overwrite 2 files were published as `results/notes/note.txt`
//out a_note.txt
//out b_note.txt

//== a tool chooses the name
process NOTE {
    publishDir 'results', mode: 'copy'
    input:
    val n
    output:
    path '*.log'
    script:
    "echo ${n} > tool.log"
}
workflow { NOTE(channel.of(1, 2)).count().view() }
//note publish-overwrite saveAs
//out 2

//== a folder for each task
process NOTE {
    publishDir { "results/${n}" }
    input:
    val n
    output:
    path 'note.txt'
    script:
    'touch note.txt'
}
workflow { NOTE(channel.of(1, 2)) }
//quiet publish-overwrite

//== an input file is published
workflow {
    main:
    docs = channel.fromPath('data/*')
    publish:
    copies = docs
}
output { copies { path '.' } }
//note not-published (2 times)

//== publishDir with nothing declared
process NOTE {
    publishDir 'results'
    script:
    'touch note.txt'
}
workflow { NOTE() }
//note not-published declares no file

//== an input rides along with a result
workflow {
    main:
    made = channel.of('x').collectFile(name: 'x.txt').map { note -> [file('data/a.txt'), note] }
    publish:
    notes = made
}
output { notes { path '.' } }
//quiet not-published

//== a pattern matches a file that is not declared
process REPORT {
    publishDir 'results', pattern: 'stats/*.txt'
    output:
    path 'main.out'
    script:
    'mkdir stats; touch stats/a.txt main.out'
}
workflow { REPORT() }
//note not-published `stats/a.txt` was not published

//== a pattern from the configuration matches nothing
//file nextflow.config
//| process.publishDir = [path: 'results', pattern: '*.csv']
process REPORT {
    output:
    path 'main.tsv'
    script:
    'touch main.tsv'
}
workflow { REPORT() }
//note not-published nextflow.config:1

//== a pattern is for an optional output that was not made
process REPORT {
    publishDir 'results', pattern: '*.log'
    output:
    path 'main.tsv'
    path '*.log', optional: true
    script:
    'touch main.tsv'
}
workflow { REPORT() }
//quiet not-published
