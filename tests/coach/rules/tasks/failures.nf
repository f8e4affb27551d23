//== the name comes from an input
process NOTE {
    input:
    val word
    output:
    path "${word}.txt"
    script:
    "touch ${word}_note.txt"
}
workflow { NOTE(channel.of('a', 'b')).view { made -> made.name } }
//note missing-output
//out a_note.txt
//out b_note.txt

//== the script only printed
process NOTE {
    output:
    path 'note.txt'
    script:
    """
    echo hello
    """
}
workflow { NOTE().view { made -> made.text } }
//note missing-output printed its result
//out hello

//== only an input matches
process KEEP {
    input:
    path doc
    output:
    path '*.txt'
    script:
    'true'
}
workflow { KEEP(file('data/a.txt')).view { kept -> kept.name } }
//note missing-output includeInputs

//== the file is in a folder, and the failure is ignored
process NOTE {
    errorStrategy 'ignore'
    output:
    path 'note.txt'
    script:
    'mkdir out; touch out/note.txt'
}
workflow { NOTE().view { made -> made.name } }
//note missing-output `out/note.txt`
//out note.txt

//== an output outside the folder
process NOTE {
    output:
    path "${launchDir}/note.txt"
    script:
    'true'
}
workflow { NOTE() }
//note missing-output outside the task's folder

//== an optional output
process NOTE {
    output:
    path 'note.txt', optional: true
    script:
    'true'
}
workflow { NOTE() }
//quiet missing-output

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

//== the result has the name of an input, which was moved out of the way
process EDIT {
    input:
    path doc
    output:
    path '*.txt'
    script:
    "mkdir in; mv ${doc} in/; tr a e < in/${doc} > ${doc}"
}
workflow { EDIT(file('data/a.txt')).view { made -> made.text } }
//note missing-output includeInputs: true
//out ent

//== a log is not offered as the result
process ALIGN {
    output:
    path 'reads.bam'
    script:
    'touch reads.log'
}
workflow { ALIGN() }
//note missing-output made `reads.log`

//== brackets in the name
process ZIP {
    output:
    path 'a[1].txt'
    script:
    "touch 'a[1].txt'"
}
workflow { ZIP().view { made -> made.name } }
//note missing-output glob: false
//out a[1].txt

//== one part of a tuple cannot be optional
process DIG {
    output:
    tuple path('soil.txt'), path('gold.txt', optional: true)
    script:
    'touch soil.txt'
}
workflow { DIG() }
//note missing-output no effect on one part

//== exec writes to the launch folder
process MEMO {
    output:
    path 'memo.txt'
    exec:
    file('memo.txt').text = 'milk'
}
workflow { MEMO() }
//note missing-output task.workDir

//== an apostrophe swallows the redirection, so none is added
process NOTE {
    input:
    val species
    output:
    path "${species}.txt"
    script:
    """
    echo '${species}' > '${species}.txt'
    """
}
workflow { NOTE("Cetti's warbler") }
//note broken-script
