//file steps.nf
//| process DOUBLE {
//|     input:
//|     val n
//|     output:
//|     val twice
//|     exec:
//|     twice = n * 2
//| }
//| process SPLIT {
//|     input:
//|     val n
//|     output:
//|     val low, emit: low
//|     val high, emit: high
//|     exec:
//|     low = n % 10
//|     high = n.intdiv(10)
//| }
//| def shout(word) { word.toUpperCase() }
//| workflow QUADRUPLE {
//|     take:
//|     numbers
//|     main:
//|     def once = DOUBLE(numbers)
//|     emit:
//|     half = once
//|     full = once.map { n -> n * 2 }
//| }

//== a named workflow takes and emits channels
include { QUADRUPLE } from './steps'
workflow {
    QUADRUPLE(channel.of(1))
    QUADRUPLE.out.half.view { n -> "half ${n}" }
    QUADRUPLE.out[1].view { n -> "full ${n}" }
}
//unordered
//out half 2
//out full 4

//== a plain value can be emitted, as a value channel
workflow GREETING {
    emit:
    'hello'
}
workflow { GREETING().view() }
//out hello

//== an alias lets a process run twice
include { DOUBLE; DOUBLE as AGAIN; shout as loud } from './steps.nf'
workflow { AGAIN(DOUBLE(3)).view { n -> loud("n=${n}") } }
//out N=12

//== a process cannot be called twice in one workflow
include { DOUBLE } from './steps'
workflow {
    DOUBLE(1)
    DOUBLE(2)  //error process-reused "Process 'DOUBLE' has been already used"
}

//== a process can be called once in each workflow
include { DOUBLE; QUADRUPLE } from './steps'
workflow { QUADRUPLE(DOUBLE(1)).full.view() }
//out 8

//== calling a workflow twice reuses its processes
include { QUADRUPLE } from './steps'
workflow {
    QUADRUPLE(1)
    QUADRUPLE(2)
}
//error process-reused

//== outputs cannot be read before the call
include { DOUBLE } from './steps'
workflow { DOUBLE.out.view() }  //error out-before-call "has not been invoked"

//== a pipe spreads several outputs over several inputs
include { SPLIT } from './steps'
workflow SHOW {
    take:
    low
    high

    main:
    low.combine(high).view()
}
workflow { SPLIT(42) | SHOW }
//out [2, 4]

//== pipes join channels, processes and operators
include { DOUBLE } from './steps'
workflow { channel.of(1, 2) | DOUBLE | map { n -> n + 1 } | toSortedList | view }
//out [3, 5]

//== an ampersand feeds one channel to several processes
include { DOUBLE; SPLIT } from './steps'
workflow { channel.of(42) | (DOUBLE & SPLIT) | mix | toSortedList | view }
//out [2, 4, 84]

//== set names the end of a pipe
channel.of(1, 2) | sum | set { total }
total.view()
//out 3

//== a list cannot be piped
include { DOUBLE } from './steps'
workflow { [1, 2] | DOUBLE }  //error bad-pipe

//== a process can feed itself a number of times
nextflow.preview.recursion = true
include { DOUBLE } from './steps'
workflow { DOUBLE.recurse(1).times(3).view() }
//out 2
//out 4
//out 8

//== a process can feed itself until a condition holds
nextflow.preview.recursion = true
include { DOUBLE } from './steps'
workflow { DOUBLE.recurse(3).until { n -> n > 10 }.view() }
//out 6
//out 12

//== recursion needs its feature flag
include { DOUBLE } from './steps'
workflow { DOUBLE.recurse(3).times(2) }  //error unknown-method "nextflow.preview.recursion"

//== a folder is a module when it holds main.nf
//file tools/trim/main.nf
//| def home() { moduleDir.name }
include { home } from './tools/trim'
workflow { println home() }
//out trim

//== a missing module is a compile error
include { TRIM } from './absent'  //error missing-module "Invalid include source"
workflow { TRIM() }

//== a misspelt include gets a suggestion
include { DOUBEL } from './steps'  //error missing-include "Did you mean `DOUBLE`?"
workflow { DOUBEL(1) }

//== a fault in a module points into the module
//file broken.nf
//| def size() { nowhere }
include { size } from './broken'
workflow { println size() }
//error undefined-name "broken.nf:1:14"

//== an unknown plugin is refused by name when it is called
include { sayHello } from 'plugin/nf-hello'
workflow { sayHello() }  //error unsupported "nf-hello"

//== a script with only named workflows has no entry
workflow ONLY { println 'never' }
//error no-entry-workflow

//== a script with only a process runs it on the params
//differs Nextflow also prints the process's outputs, here `[]`.
process GREET {
    debug true
    input:
    val who
    script:
    "echo hello ${who}"
}
//args --who Ada
//out hello Ada

//== a value channel that never gets its item is reported, not waited for
//differs Nextflow hangs. teachflow also names a topic cycle before any task starts.
include { DOUBLE } from './steps'
workflow { DOUBLE(channel.value()) }  //error never-ends

//== handlers run after the flow
workflow {
    main:
    word = 'done'
    channel.of('item').view()

    onComplete:
    println "${word} ${workflow.success}"
}
//out item
//out done true

//== def hides a variable from emit
workflow PICK {
    main:
    def kept = channel.of(1)

    emit:
    kept  //error missing-emit "Missing workflow output parameter: kept"
}
workflow { PICK() }

//== a def variable can be emitted under another name
workflow PICK {
    main:
    def kept = channel.of(1)

    emit:
    picked = kept
}
workflow { PICK().picked.view() }
//out 1

//== an output that no branch assigned is missing
workflow PICK {
    main:
    if (false) {
        kept = channel.of(1)
    }

    emit:
    kept  //error missing-emit
}
workflow { PICK() }

//== an early return skips the assignments of emit
workflow PICK {
    main:
    kept = channel.of(1)
    if (true) {
        return
    }

    emit:
    kept
    more = kept  //error missing-emit "parameter: more"
}
workflow { PICK() }

//== set cannot name a def variable
def words = channel.of('a')
words.map { word -> word * 2 }.set { words }  //error illegal-argument "Missing name"

//== a body that fails has not reached its handler sections
workflow {
    main:
    error 'no samples'  //error error

    onError:
    println 'never'
}

//== each and with see the channel, not its items
channel.of(1, 2).each { it -> println(it instanceof Number) }.with { ch -> ch.count() }.view()
//out false
//out 2

//== a method of a value channel's item gives another value channel
workflow {
    def count = channel.of(5, 6, 7).toList().size()
    channel.of('a').combine(count).view()
}
//out [a, 3]
