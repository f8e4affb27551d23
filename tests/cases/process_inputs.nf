//file a.txt
//| alpha
//file b.txt
//| beta
//file other/a.txt
//| another alpha

//== queues are zipped, values are reused, and the shortest queue ends the process
process PAIR {
    input:
    val word
    val number
    val mark
    output:
    stdout
    script:
    "printf '${word}${number}${mark}'"
}
workflow { PAIR(channel.of('a', 'b', 'c'), channel.of(1, 2), '!').view() }
//unordered
//out a1!
//out b2!
//tasks 2

//== a list argument is one task, whose output is a value that many tasks can use
process JOIN {
    input:
    val words
    output:
    stdout
    script:
    "printf '${words}'"
}
process USE {
    input:
    val n
    val joined
    output:
    val "${n} ${joined}"
    script:
    'true'
}
workflow { USE(channel.of(1, 2), JOIN(['x', 'y'])).view() }
//unordered
//out 1 [x, y]
//out 2 [x, y]

//== an empty value runs no task and closes the outputs
process P {
    input:
    val all
    output:
    stdout
    script:
    'echo ran'
}
workflow { P(channel.empty().collect()).ifEmpty('nothing').view() }
//out nothing
//tasks 0

//== the first each varies fastest, and a queue is drained for it
process GRID {
    fair true
    input:
    val sample
    each k
    each mode
    output:
    val "${sample} ${k} ${mode}"
    script:
    'true'
}
workflow { GRID('s', [1, 2], channel.of('x', 'y')).view() }
//out s 1 x
//out s 2 x
//out s 1 y
//out s 2 y

//== each takes files, and a lone value
process P {
    input:
    each path(text)
    each n
    output:
    stdout
    script:
    "printf '${n} %s' \$(cat ${text})"
}
workflow { P(channel.fromPath('*.txt'), 7).view() }
//unordered
//out 7 alpha
//out 7 beta

//== each over an empty list runs nothing
process P {
    input:
    val x
    each n
    output:
    val n
    script:
    'true'
}
workflow { P(channel.of(1), []).count().view() }
//out 0

//== a tuple takes val, path, env and stdin
process P {
    debug true
    input:
    tuple val(id), path("${id}.in"), env('GREETING'), stdin
    script:
    """
    echo \$GREETING \$(cat ${id}.in) \$(cat -)
    """
}
workflow { P(channel.of(['s1', file('a.txt'), 'hello', 'piped'])) }
//out hello alpha piped

//== bash expands an env input
process P {
    debug true
    input:
    env 'TEXT'
    script:
    'echo "$TEXT"'
}
workflow { P('$(echo no) "quoted"') }
//out no quoted

//== a tuple of the wrong length
process P {
    input:
    tuple val(id), path(reads)  //error tuple-shape "in process `P` -- offending value: [a, b, c]"
    script:
    'true'
}
workflow { P(channel.of(['a', 'b', 'c'])) }

//== a tuple of one
process P {
    input:
    tuple val(id)  //error tuple-shape "Input `tuple` must define at least two elements"
    script:
    'true'
}
workflow { P(1) }

//== a tuple's members need qualifiers
process P {
    input:
    tuple val(id), 'reads.fq'
    script:
    'true'
}
workflow { P([1, 2]) }
//error invalid-declaration "replace `tuple 'reads.fq',..` with `tuple path('reads.fq'),..`"

//== one file is a path, several are a list, and none is nothing
process P {
    fair true
    input:
    path files
    output:
    stdout
    script:
    "printf '${files instanceof List} <${files}>'"
}
workflow { P(channel.of([file('a.txt')], [file('a.txt'), file('b.txt')], [])).view() }
//out false <a.txt>
//out true <a.txt b.txt>
//out true <>

//== stageAs patterns
process P {
    debug true
    input:
    path fixed, stageAs: 'x.fa'
    path starred, name: 'seq*.fa'
    path padded, stageAs: 'n??'
    path folders, stageAs: 'dir*/*'
    path lone, stageAs: 'only*.txt'
    script:
    "echo ${fixed} / ${starred} / ${padded} / ${folders} / ${lone}; cat dir2/b.txt"
}
workflow {
    def two = [file('a.txt'), file('b.txt')]
    P(two, two, two, two, file('a.txt'))
}
//out x.fa1 x.fa2 / seq1.fa seq2.fa / n01 n02 / dir1/a.txt dir2/b.txt / only.txt
//out beta

//== a staged name cannot leave the task's folder
//differs Nextflow stages the file outside the folder, where it can replace another.
process P {
    input:
    path f, stageAs: '../x'  //error invalid-path "must be relative"
    script:
    'true'
}
workflow { P(file('a.txt')) }

//== an arity above one always gives a list
process P {
    debug true
    input:
    path files, arity: '1..*'
    script:
    "echo ${files.size()}"
}
workflow { P(file('a.txt')) }
//out 1

//== too few files for the arity
process P {
    errorStrategy 'ignore'
    input:
    path files, arity: '2'  //error arity "input files for process `P` -- expected 2, found 1"
    script:
    'true'
}
workflow { P(file('a.txt')) }

//== files with the same name collide
process P {
    input:
    path files  //error name-collision "each of the following file names: a.txt"
    script:
    'true'
}
workflow { P([file('a.txt'), file('other/a.txt')]) }

//== a relative name is not a path
process P {
    input:
    path f  //error invalid-path "Not a valid path value: 'a.txt'"
    script:
    'true'
}
workflow { P('a.txt') }

//== a number is not a path
process P {
    input:
    path f  //error invalid-path "Not a valid path value type: java.lang.Integer (3)"
    script:
    'true'
}
workflow { P(3) }

//== an absolute name is a path
process P {
    debug true
    input:
    path f
    script:
    "cat ${f}"
}
workflow { P("${launchDir}/a.txt") }
//out alpha

//== the old file qualifier writes text into a file
process P {
    debug true
    input:
    file f
    script:
    "echo ${f}; cat ${f}"
}
workflow { P('a.txt') }
//out input.1
//out a.txt

//== a null argument
process P {
    input:
    val x
    script:
    'true'
}
workflow { P(null) }  //error null-input "evaluates to null -- Invalid declaration `val x`"

//== a pipe with too few arguments
process P {
    input:
    val x
    val y
    script:
    'true'
}
workflow { channel.of(1) | P }  //error argument-count "declares 2 inputs but was called with 1 argument"

//== a misspelt option
process P {
    input:
    path f, stageas: 'x'  //error invalid-declaration "Did you mean `stageAs`?"
    script:
    'true'
}
workflow { P(file('a.txt')) }

//== under fair, nothing is emitted after a task that when skips
process P {
    fair true
    input:
    val n
    output:
    val n
    when:
    n != 2
    script:
    'true'
}
workflow { P(channel.of(1, 2, 3)).view() }
//out 1
//warn The outputs of `P (3)` are lost
//tasks 2

//== each with val binds no name
process P {
    input:
    each val(heat)
    script:
    "echo ${heat}"  //error no-such-variable "No such variable: heat"
}
workflow { P([180]) }

//== a script cannot read a path input
//file data/in.txt
//| hello
process P {
    input:
    path f
    script:
    "echo ${f.text}"  //error staged-path "java.nio.file.ProviderMismatchException"
}
workflow { P(file('data/in.txt')) }

//== in exec, a path input is only its staged name
//file data/in.txt
//| hello
process P {
    input:
    path f
    exec:
    println(f.text)  //error unstaged-input "No such file or directory: in.txt"
}
workflow { P(file('data/in.txt')) }
