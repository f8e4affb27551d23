//== statements move to the start of the workflow, with their comments
#!/usr/bin/env nextflow
params.who = 'tern'

// say hello first
println "hello ${params.who}"  // and by name
birds = Channel.of('auk')

workflow {
    birds.view()
}

println 'the end of the file runs before the workflow'
//keeps     // say hello first
//keeps     println "hello ${params.who}"  // and by name
//out hello tern
//out the end of the file runs before the workflow
//out auk

//== a variable that a process reads becomes a function
params.site = 'north'
suffix = '.txt'
def name = params.site + suffix
def shout = { text -> text.toUpperCase() }
process SAY {
    output:
    stdout
    script:
    """
    printf '%s' "$name ${shout(name)} $name.empty"
    """
}
workflow { SAY().view(); println suffix }
//out north.txt NORTH.TXT false
//out .txt

//== a variable that changes is left
seen = []
def add(x) { seen << x }
workflow { add(1); println seen }
//left `seen` is read outside the workflow

//== a moved string keeps its margin, and a handler still sees the workflow
params.n = 1
println """one
  two"""
workflow.onComplete { println "done ${workflow.success} ${params.n}" }
workflow {
    println 'three'
}
//out one
//out   two
//out three
//out done true 1

//== a module's statements move into its workflow
include { COUNT } from './count'
workflow { COUNT() }
//file count.nf
//| numbers = Channel.of(1, 2)
//| workflow COUNT {
//|     main:
//|     numbers.count().view()
//| }
//out 2

//== an old process
nextflow.preview.dsl = 2
process GREET {
    echo true
    publishDir "results/$name", mode: 'copy'
    input:
    val name
    env WORD
    output:
    path 'out.txt'
    env LOUD

    """
    echo "\$WORD $name $USER" | sed 's/ [^ ]*\$//' | tee out.txt
    LOUD=yes
    """
}
workflow { GREET('gull', 'hello') }
//keeps debug true
//keeps publishDir { "results/$name" }, mode: 'copy'
//out hello gull

//== a variable with an input's name gets another
process TRIM {
    input:
    val name
    output:
    stdout
    script:
    def name = ' auk '.trim()
    "printf $name"
}
workflow { TRIM('gull').view() }
//keeps def name_2 = ' auk '.trim()
//out auk

//== a function's variables are declared
def check(n) {
    valid = true
    if (n < 0) { valid = false; reason = 'negative' } else { reason = 'fine' }
    return "$valid $reason"
}
workflow { println check(-1) }
//keeps def valid = true
//out false negative

//== a function that sets the workflow's variable is left
def load() { table = [1] }
workflow { load(); println table }
//left `table` is shared

//== loops
def total(list) {
    def sum = 0
    for (int i = 0; i < list.size(); i++) {
        // odd ones only
        if (list[i] % 2 == 0) continue
        sum += list[i]
    }
    return sum
}
def show(last) {
    for (i = 1; i <= last; i++) println "step $i"
}
workflow {
    println total([1, 2, 3])
    println show(0)
    show(1)
    for (String word : ['a', 'b'])
        for (n in 1..1) { found = word * n }
    println found
    for (x in [7, 8, 9, 10]) {
        if (x == 7) continue
        println "x $x"
        if (x == 9) break
    }
    def k = 3
    while (k < 5) {
        println "k $k"
        k++
    }
}
//keeps // odd ones only
//out 4
//out null
//out step 1
//out b
//out x 8
//out x 9
//out k 3
//out k 4

//== loops with no plain equivalent are left, and the rest is mended
import groovy.json.JsonOutput
def first(list) {
    for (x in list) { if (x > 1) return x }
}
workflow {
    def n = 100
    while (n > 1) { n = n.intdiv(2) }
    def todo = [1]
    for (int i = 0; i < todo.size(); i++) { if (i < 2) todo << i }
    for (int i = 0; i < n; i++) { if (i) break }
    println JsonOutput.toJson([first([1, 2])])
}
//keeps groovy.json.JsonOutput.toJson
//left ends early with `return`
//left does not simply count
//left changes `todo`
//left ends early with `break`

//== a switch calls its subject once, and keeps its comments
def next(calls) { calls << 1; return calls.size() }
workflow {
    def calls = []
    switch (next(calls)) {
        // the usual cases
        case 0:
        case 2:
            println 'even'
            break
        case ~/1/:
            // found by its pattern
            for (x in [1]) { println "one $x" }
            break
        default:
            println 'many'
    }
    println calls
}
//keeps // the usual cases
//keeps // found by its pattern
//out one 1
//out [1]

//== a switch that falls through is left
workflow {
    switch (1) {
        case 1: println 'one'
        case 2: println 'two'
    }
}
//left runs on into the next

//== strings, casts, spreads and declarations
workflow {
    final id = 'S1'
    def a = 1, b = 2
    println('S1.fq' ==~ /${id}\.f(ast)?q$/)
    println(/say "$id" a\/b/)
    println($/a-$id\n/$)
    def pair = [a, b]
    println([0, *pair, 3].size() * 2)
    println((int) pair[1])
    pair.each { item -> println "item $item" }
    a++
    println a
}
//out true
//out say "S1" a/b
//out a-S1\n
//out 8
//out 2
//out item 1
//out item 2
//out 2

//== an increment whose value is used is left
workflow {
    def i = 0
    println([1, 2].collect { i++ })
}
//left The value of `++` is used

//== addParams becomes a param
include { SAY } from './say' addParams(word: 'ciao', unused: 1)
workflow { SAY() }
//file say.nf
//| params.word = 'hello'
//| workflow SAY { println params.word }
//out ciao

//== addParams with two values is left
include { SAY as A } from './say' addParams(word: 'ciao')
include { SAY as B } from './say' addParams(word: 'hola')
workflow { A(); B() }
//file say.nf
//| workflow SAY { println params.word }
//left for one `include` of several

//== a class is left
class Bird { String name }
workflow { println new Bird(name: 'auk').name }
//left The class `Bird`

//== old configuration
process ASK {
    output:
    stdout
    script:
    "printf '%s' '${task.cpus} ${task.memory} ${task.ext.args}'"
}
workflow { ASK().view(); println "${params.mode} ${params.label} ${params.more} ${params.a == params.b}" }
//file nextflow.config
//| params { max_cpus = 1; max_memory = '1.GB'; max_time = '1.h'; big = false }
//| def base = 'lab'
//| def stamp = System.nanoTime()
//| params.a = stamp
//| params.b = stamp
//| manifest.version = '1.2'
//| params.label = "$base-${manifest.version}"
//| if (params.big) {
//|     params.mode = 'big'
//| } else if (params.max_cpus == 1) {
//|     // a laptop
//|     params.mode = 'small'
//| }
//| try { includeConfig 'more.config' } catch (Exception e) { System.err.println('no') }
//| def flag(name) { return "--" + name }
//| def check_max(obj, type) {
//|     if (type == 'cpus') return Math.min(obj, params.max_cpus as int)
//|     def most = type == 'time' ? params.max_time as nextflow.util.Duration : params.max_memory as nextflow.util.MemoryUnit
//|     return obj > most ? most : obj
//| }
//file more.config
//| params.more = 'yes'
//| process {
//|     cpus = { check_max(64 * task.attempt, 'cpus') }
//|     memory = { check_max(200.GB, 'memory') }
//|     ext.args = 'slow'
//|     if (!params.big) {
//|         withName: ASK { ext.args = { flag('fast') } }
//|     }
//| }
//out 1 1 GB --fast
//out small lab-1.2 yes true

//== DSL1
words = Channel.from('a')
process UPPER {
    input:
    val word from words
    output:
    stdout into loud
    script:
    "printf $word | tr a-z A-Z"
}
loud.view()
//too-old
//out A
