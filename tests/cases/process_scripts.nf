//== bash runs with -ue but no pipefail
process P {
    script:
    '''
    false | true
    echo "$NEVER_SET"
    '''
}
workflow { P() }
//error task-failed "NEVER_SET: unbound variable"

//== the shell directive can add pipefail
process P {
    shell '/bin/bash', '-euo', 'pipefail'
    script:
    'false | true'
}
workflow { P() }
//error task-failed "error exit status (1)"

//== a script is dedented, so Python works
process P {
    debug true
    input:
    val n
    script:
    """
    #!/usr/bin/env python3
    import teachflow
    for i in range(${n}):
        print(i)
    """
}
workflow { P(2) }
//out 0
//out 1

//== an interpreter that does not exist
process P {
    script:
    '#!/no/such/python\nprint(1)'
}
workflow { P() }
//error task-failed "error exit status (127)"

//== a task killed by a signal
process P {
    script:
    'kill -KILL $$'
}
workflow { P() }
//error task-failed "error exit status (137)"

//== bin is on the path, after the system's commands
//file bin/greet
//| #!/bin/sh
//| echo "hello $1"
//file bin/ls
//| #!/bin/sh
//| echo shadowed
process P {
    debug true
    script:
    'greet you; ls'
}
workflow { P() }
//out hello you

//== the env scope is expanded by bash
//file nextflow.config
//| env.PLAIN = 'one'
//| env.BUILT = '$PLAIN-two'
process P {
    debug true
    script:
    'echo $BUILT'
}
workflow { P() }
//out one-two

//== a shell block leaves dollars to bash
process P {
    debug true
    input:
    val who
    shell:
    '''
    n=2
    echo "!{who} $n"
    '''
}
workflow { P('me') }
//out me 2

//== a template
//file templates/greet.sh
//| #!/bin/bash
//| n=3
//| echo "$who ${who.size()} \$n"
process P {
    debug true
    input:
    val who
    script:
    template 'greet.sh'
}
workflow { P('me') }
//out me 2 3

//== a template that is not there
process P {
    script:
    template 'gone.sh'
}
workflow { P() }
//error missing-template "can't find template file"

//== the stub replaces the script under -stub
//args -stub
process P {
    debug true
    script:
    'echo real'
    stub:
    'echo stub'
}
workflow { P() }
//out stub

//== exec runs Groovy, and can write to its folder
process P {
    input:
    val n
    output:
    tuple val(doubled), path('n.txt')
    exec:
    doubled = n * 2
    task.workDir.resolve('n.txt').text = task.name
}
workflow { P(channel.of(4)).view { n, f -> "${n} ${f.text}" } }
//out 8 P (1)

//== an error in exec can be ignored
process P {
    errorStrategy 'ignore'
    input:
    val n
    output:
    val half
    exec:
    half = 6 / n
}
workflow { P(channel.of(0, 2)).view() }
//out 3

//== an error in the script's Groovy cannot be ignored
process P {
    errorStrategy 'ignore'
    input:
    val word
    script:
    "echo ${word.toUppercase()}"  //error unknown-method "Source block:"
}
workflow { P('a') }

//== the task object
process P {
    debug true
    cpus 1
    memory '10 MB'
    time 90.s
    input:
    val x
    script:
    "echo ${task.process} ${task.index} ${task.attempt} ${task.cpus} ${task.memory.mega} ${task.time} ${task.queue}"
}
workflow INNER {
    P(1)
}
workflow { INNER() }
//out INNER:P 1 1 1 10 1m 30s null

//== configuration lies under and over a process's own directives
//file nextflow.config
//| process {
//|     memory = 1.MB
//|     time = 1.h
//|     ext.a = 'default'
//|     ext.b = 'default'
//|     withLabel: big { memory = { 3.MB * n } }
//|     withName: P { ext.c = { "for ${n}" } }
//| }
process P {
    debug true
    label 'big'
    memory 2.MB
    time 2.h
    ext b: 'own', c: 'own'
    input:
    val n
    script:
    "echo ${task.memory}, ${task.time}, ${task.ext.a}, ${task.ext.b}, ${task.ext.c}, ${task.ext.d ?: 'unset'}"
}
workflow { P(2) }
//out 6 MB, 2h, default, own, for 2, unset

//== resourceLimits caps a request
process P {
    debug true
    cpus 5000
    memory 9.TB
    resourceLimits cpus: 1, memory: 5.MB
    script:
    "echo ${task.cpus} ${task.memory}"
}
workflow { P() }
//out 1 5 MB

//== more CPUs than there are
process P {
    cpus 5000
    script:
    'true'
}
workflow { P() }
//error resources "Process requirement exceeds available CPUs -- req: 5000"

//== a memory value that means nothing
process P {
    memory 'lots'  //error invalid-declaration "Not a valid 'memory' value in process definition: lots"
    script:
    'true'
}
workflow { P() }

//== retry renders the script again, and knows the last exit status
process P {
    debug true
    errorStrategy { task.exitStatus == 7 ? 'retry' : 'terminate' }
    maxRetries 2
    memory { 1.MB * task.attempt }
    script:
    "echo ${task.memory} ${task.exitStatus} ${task.previousTrace?.memory}; exit ${task.attempt < 3 ? 7 : 0}"
}
workflow { P() }
//out 3 MB 7 2097152
//tasks 3

//== retry gives up after one more attempt
process P {
    errorStrategy 'retry'
    script:
    'exit 1'
}
workflow { P() }
//error task-failed
//tasks 2

//== maxErrors counts over the whole process
process P {
    errorStrategy 'retry'
    maxRetries 9
    maxErrors 3
    script:
    'exit 1'
}
workflow { P() }
//error task-failed
//tasks 3

//== a missing output can be ignored
process P {
    errorStrategy 'ignore'
    input:
    val n
    output:
    path 'out'
    script:
    n == 1 ? 'echo made > out' : 'true'
}
workflow { P(channel.of(1, 2)).view { f -> f.text.trim() } }
//out made

//== an unknown strategy
process P {
    errorStrategy 'skip'  //error invalid-declaration "Available strategies are: terminate,finish,ignore,retry"
    script:
    'true'
}
workflow { P() }

//== time ends a task
//differs Both fail. Nextflow's local executor says "process hasn't exited".
process P {
    time '200ms'
    script:
    'sleep 30'
}
workflow { P() }
//error task-timeout "Process exceeded running time limit (200ms)"

//== beforeScript, module and afterScript surround the script
process P {
    beforeScript 'module() { export LOADED="${LOADED:-}+$2"; }'
    module 'one/1.0:two'
    module 'three'
    afterScript "echo after > '${launchDir}/after.txt'"
    debug true
    script:
    'echo $LOADED'
}
workflow { P() }
//out +one/1.0+two+three
//holds after.txt
//| after

//== scratch brings back only the outputs
process P {
    scratch true
    output:
    tuple path('sub dir/*.txt'), path('tree/**'), env('WHERE')
    script:
    'mkdir -p "sub dir" tree/a; touch "sub dir/x.txt" tree/a/leaf junk; WHERE=$PWD'
}
workflow {
    P().view { x, leaf, where -> [x.name, leaf.name, x.parent.resolveSibling('junk').exists(), file(where).exists()] }
}
//out [x.txt, leaf, false, false]

//== stageInMode copy protects the original
//file in.txt
//| original
process P {
    stageInMode 'copy'
    input:
    path f
    script:
    "echo changed > ${f}"
}
workflow { P(file('in.txt')) }
//holds in.txt
//| original

//== storeDir skips a task whose outputs are there
//file store/a.txt
//| from before
process P {
    storeDir 'store'
    input:
    val name
    output:
    path "${name}.txt"
    script:
    "echo new > ${name}.txt"
}
workflow { P(channel.of('a', 'b')).view { f -> "${f} ${f.text.trim()}" } }
//unordered
//out <dir>/store/a.txt from before
//out <dir>/store/b.txt new
//tasks 1

//== container and conda are inert
process P {
    debug true
    container 'debian:12'
    conda 'seqkit'
    script:
    "echo ${task.container}"
}
workflow { P() }
//out debian:12

//== other executors are refused by name
process P {
    executor 'lsf'  //error unsupported "the `lsf` executor"
    script:
    'true'
}
workflow { P() }

//== secrets are refused by name
process P {
    secret 'TOKEN'  //error unsupported "`secret` directive"
    script:
    'true'
}
workflow { P() }

//== a directive cannot call the script's function
def folder(name) { name }
process P {
    publishDir folder('a')  //error invalid-declaration "Unknown process directive: `folder`"
    script:
    'true'
}
workflow { P() }

//== a directive that reads an input can call the script's function
def loud(name) { name.toUpperCase() }
process P {
    debug true
    tag loud(id)
    input:
    val id
    script:
    "echo ${task.tag}"
}
workflow { P('a') }
//out A

//== the local executor has no job arrays
process P {
    array 2  //error job-array "does not support job arrays"
    script:
    'true'
}
workflow { P() }
