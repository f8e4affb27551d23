//file in.txt
//| input

//== one match is a path, several are a sorted list, and inputs and dot-files are left out
process P {
    input:
    path given
    output:
    path '*.txt', emit: several
    path '*.log', emit: one
    path '*.log', arity: '1..*', emit: listed
    script:
    'touch b.txt a.txt .hidden.txt run.log'
}
workflow {
    P(file('in.txt'))
    P.out.several.view { files -> files*.name }
    P.out.one.view { f -> f.name }
    P.out.listed.view { files -> files*.name }
}
//unordered
//out [a.txt, b.txt]
//out run.log
//out [run.log]

//== includeInputs, hidden, type, maxDepth and glob
process P {
    input:
    path given
    output:
    tuple path('*.txt', includeInputs: true, hidden: true), path('d*', type: 'dir'), path('**.fa', maxDepth: 1), path('x[1]', glob: false)
    script:
    'mkdir -p d/e; touch .h.txt dog d/one.fa d/e/two.fa "x[1]"'
}
workflow { P(file('in.txt')).view { row -> row.flatten()*.name } }
//out [.h.txt, in.txt, d, one.fa, x[1]]

//== only an input matches
process P {
    input:
    path given
    output:
    path '*.txt'  //error missing-output "(note: input files are not included in the default matching set)"
    script:
    'true'
}
workflow { P(file('in.txt')) }

//== a name that is written out may be an input
process P {
    input:
    path given
    output:
    path given
    script:
    'true'
}
workflow { P(file('in.txt')).view { f -> f.text.trim() } }
//out input

//== optional covers the whole tuple
process P {
    input:
    val n
    output:
    tuple val(n), path('out.txt'), optional: true
    script:
    n == 2 ? 'touch out.txt' : 'true'
}
workflow { P(channel.of(1, 2)).view { n, f -> "${n} ${f.name}" } }
//out 2 out.txt

//== optional on one member of a tuple does nothing
process P {
    output:
    tuple val(1), path('out.txt', optional: true)  //error missing-output "`out.txt` expected by process `P`"
    script:
    'true'
}
workflow { P() }

//== an arity from zero emits an empty list
process P {
    output:
    path '*.txt', arity: '0..*'
    script:
    'true'
}
workflow { P().view() }
//out []

//== too many files for the arity
process P {
    output:
    path '*.txt', arity: '1'  //error arity "output files for process `P` -- expected 1, found 2"
    script:
    'touch a.txt b.txt'
}
workflow { P() }

//== an output outside the task's folder stops the task before it runs
process P {
    output:
    path "${launchDir}/x.txt"  //error output-outside "is outside the scope of the process work directory"
    script:
    'true'
}
workflow { P() }

//== val gives inputs, variables that the script sets, and expressions
process P {
    input:
    val meta
    output:
    tuple val(meta), val(upper), val("${upper}!"), val(meta.id), val(task.index)
    script:
    upper = meta.id.toUpperCase()
    'true'
}
workflow { P([id: 'a']).view() }
//out [[id:a], A, A!, a, 1]

//== stdout keeps its newline
process P {
    output:
    stdout
    script:
    'echo one; echo two > /dev/stdout; echo noise >&2'
}
workflow { P().view { text -> text.replace('\n', '|') } }
//out one|two|

//== a task lasts as long as a background command holds its output open
process P {
    output:
    path 'late.txt'
    script:
    '(sleep 0.1; touch late.txt) &'
}
workflow { P().view { f -> f.name } }
//out late.txt

//== env and eval
process P {
    output:
    tuple env('LINES'), env('UNSET'), eval('echo "v$VERSION" | tr v V')
    script:
    '''
    LINES=$(printf 'a\\nb')
    VERSION=2
    mkdir sub; cd sub
    '''
}
workflow { P().view { row -> row.join(',').replace('\n', '|') } }
//out a|b,,V2

//== an eval that fails
process P {
    output:
    eval 'echo broken >&2; exit 3'  //error eval-failed "Unable to evaluate output"
    script:
    'true'
}
workflow { P() }

//== an early exit skips env outputs
//differs Both fail. Nextflow names its missing `.command.env`, and teachflow the variable.
process P {
    output:
    env 'X'  //error missing-value "Missing environment variable: X"
    script:
    'X=1; exit 0'
}
workflow { P() }

//== env needs bash
process P {
    output:
    env 'X'
    script:
    '''
    #!/usr/bin/env python3
    print(1)
    '''
}
workflow { P() }
//error invalid-declaration "only allowed with Bash process scripts"

//== a topic output is a queue, and also an ordinary output
process P {
    output:
    val 'v1', topic: versions, emit: version
    script:
    'true'
}
workflow {
    channel.topic('versions').view { v -> "topic ${v}" }
    P().version.view()
}
//unordered
//out topic v1
//out v1

//== publishDir with pattern, saveAs, a closure, and more than one directive
//differs teachflow publishes before it emits. Nextflow copies in the background, so the files may not be there yet.
process P {
    publishDir { "by-id/${id}" }, mode: 'copy', pattern: '*.txt'
    publishDir 'renamed', saveAs: { name -> name.endsWith('.log') ? "${id}.log" : null }
    publishDir 'never', enabled: false
    input:
    val id
    output:
    path '*.txt'
    path 'logs/run.log'
    script:
    'mkdir logs; echo text > a.txt; echo log > logs/run.log; touch undeclared.csv'
}
workflow {
    P('s1')
    P.out[0].view { files('{by-id,renamed,never}/**', relative: true).sort() }
}
//out [by-id/s1/a.txt, renamed/s1.log]
//holds renamed/s1.log
//| log

//== a publishDir that names an input needs a closure
process P {
    publishDir "results/${id}"  //error no-such-variable "put it in a closure"
    input:
    val id
    script:
    'true'
}
workflow { P('s1') }

//== a null in a publishDir is pointed out
params.outdir = null
process P {
    publishDir "${params.outdir}/x"
    output:
    path 'a'
    script:
    'echo a > a'
}
workflow { P() }
//warn publishDir path contains a variable with a null value
//holds null/x/a
//| a
