//== the name comes from an input
process NOTE {
    input:
    val word
    output:
    path "${word}.txt"
    script:
    "touch ${word}.out"
}
workflow { NOTE(channel.of('a', 'b')).view { made -> made.name } }
//note missing-output
//out a.out
//out b.out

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
//out a.txt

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
