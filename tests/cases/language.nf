//== a function gives its last value, or returns early
def grade(score) {
    if (score > 80) {
        return 'high'
    }
    def rest = score > 50 ? 'middle' : 'low'
    rest
}
workflow {
    println([90, 60, 10].collect { score -> grade(score) })
}
//out [high, middle, low]

//== a function can call itself
def factorial(n) {
    n <= 1 ? 1 : n * factorial(n - 1)
}
workflow { println factorial(10) }
//out 3628800

//== a missing argument takes its default, which can use earlier parameters
def label(sample, lane = 1, tag = "${sample}-${lane}") {
    tag
}
workflow {
    println label('liver')
    println label('liver', 2)
    println label('liver', 2, 'own')
}
//out liver-1
//out liver-2
//out own

//== named arguments arrive as a leading map
def describe(options, name) {
    "${name} ${options}"
}
workflow { println describe('run', fast: true) }
//out run [fast:true]

//== a closure keeps the variables around it, and can change them
def total = 0
def adder = { step -> { n -> total += n * step } }
def addTwice = adder.call(2)
addTwice.call(3)
addTwice.call(4)
println total
//out 14

//== each call of a closure has its own variables
def makers = [1, 2].collect { n ->
    def square = n * n
    return { -> square }
}
println(makers*.call())
//out [1, 4]

//== return leaves only the closure
println([1, 2, 3].collect { n ->
    if (n == 2) {
        return 'two'
    }
    n
})
//out [1, two, 3]

//== a closure unpacks a list of the right length
channel.of(['a', 1]).view { name, count -> "${name}:${count}" }
//out a:1

//== a closure does not pad a short list
channel.of(['a', 1]).view { name, count, extra -> "${name}${count}${extra}" }  //error closure-arity "has 3 parameters"

//== several variables at once, with null for what is missing
def (first, second, third) = 'a_b'.tokenize('_')
println "${first} ${second} ${third}"
//out a b null

//== compound assignment reaches into maps and lists
def counts = [hits: 1, sizes: [10, 20]]
counts.hits += 2
counts.sizes[1] *= 2
counts['label'] ?= 'none'
println counts
//out [hits:3, sizes:[10, 40], label:none]

//== and and or stop early
println(false && error('reached'))
println(true || error('reached'))
//out false
//out true

//== a bar between numbers is not a pipe
println(5 | 2)
println(6 & 3)
//out 7
//out 2

//== catch picks the handler by type
try {
    'seven'.toInteger()
}
catch (e: IOException) {
    println 'io'
}
catch (e: NumberFormatException) {
    println e.message
}
//out For input string: "seven"

//== an exception that nothing catches ends the run
try {
    throw new IllegalStateException('no reads')  //error thrown "no reads"
}
catch (e: IOException) {
    println 'io'
}

//== a failed assert shows the values in it
def sizes = [3, 4]
assert sizes.sum() == 8  //error assertion "sizes.sum() is 7"

//== a failed assert gives its own message
//differs Both fail. Nextflow prints the test as compiled, with its helper classes; teachflow prints it as written.
assert 1 > 2 : 'too few'  //error assertion "too few. Expression: 1 > 2"

//== an error inside an operator points into the closure
channel.of('acgt').map { bases ->
    bases.toUppercase()  //error unknown-method "Did you mean `toUpperCase`?"
}

//== enums and records
enum Strand { PLUS, MINUS }
record Read { id: String }
workflow {
    println('MINUS' as Strand)
    println(Strand.PLUS instanceof Strand)
    println((record(id: 'r1') as Read).id)
}
//out MINUS
//out true
//out r1

//== a class can be named in full
println groovy.json.JsonOutput.toJson([n: 1])
//out {"n":1}

//== other Java classes are refused by name
println java.net.InetAddress.getLocalHost()  //error unsupported "java.net.InetAddress"

//== endless recursion is stopped, and catch cannot hide that
//differs Both fail. Nextflow overflows its stack; teachflow stops at a [limit](limits.md).
def forever(n) {
    try {
        forever(n + 1)
    }
    catch (e) {
        'hidden'
    }
}
workflow { println forever(0) }
//error limit "TEACHFLOW_MAX_RECURSION"

//== endless recursion through a method is stopped too
def again = null
again = { n -> [n].each(again) }
again.call(1)
//error too-deep

//== an unclosed bracket is reported where it opened
//differs Both fail. Nextflow points at the end of the file. Other syntax errors may point at a neighbouring token.
println([1, 2  //error unclosed "never closed"

//== no comma follows the last parameter
def add(a, b,) { a + b }  //error unexpected-input "Unexpected input: ')'"
workflow { add(1, 2) }

//== type arguments stay on one line
def sizes: Map<String,  //error unexpected-input "Unexpected input: '<'"
    Integer> = [:]
