// Functions, and the types that parameters, results and variables declare.

//== the number of arguments chooses among functions of one name
def label(id) { "<${id}>" }
def label(id, lane) { "<${id}/${lane}>" }
workflow { println(label('a') + label('a', 2)) }
//out <a><a/2>

//== the closest type chooses among functions of one name
def kind(x) { 'anything' }
def kind(x: Number) { 'number' }
def kind(x: Integer) { 'whole' }
def kind(x: List) { 'list' }
workflow { println([1, 1.5, [1], 'a', null].collect { value -> kind(value) }) }
//out [whole, number, list, anything, anything]

//== no function of that name takes the arguments
def label(id) { id }
def label(id, lane) { lane }
workflow { label(1, 2, 3) }  //error function-arity "Missing process or function label([1, 2, 3])"

//== an include brings every function of that name
//file names.nf
//| def label(id) { 1 }
//| def label(id, lane) { 2 }
include { label as tagged } from './names.nf'
workflow { println([tagged('a'), tagged('a', 'b')]) }
//out [1, 2]

//== an included function gets a result's channels one by one
//file both.nf
//| def both(small, large) { small.concat(large) }
include { both } from './both.nf'
workflow {
    sizes = channel.of(9, 1).branch { n ->
        small: n < 5
        large: true
    }
    both(sizes).view()
}
//out 1
//out 9

//== a lone list spreads over a function's parameters, unless it fits as it is
def span(start, end) { end - start }
def padded(items, width = 0) { [items, width] }
workflow { println([span([3, 10]), padded([3, 10])]) }
//out [7, [[3, 10], 0]]

//== a typed parameter does not read text
def twice(n: Integer) { n * 2 }
workflow { twice('7') }  //error argument-type "`twice` with arguments: 7 (java.lang.String)"

//== a typed parameter widens a number, but not in a call from a workflow
def show(share: Float, size: Long, note: String? = null) { [share, size.class.simpleName, note] }
def shown() { show(1, 2) }
workflow {
    println(shown())
    println(show(1, 2))  //error argument-type "argument type mismatch"
}
//out [1.0, Long, null]

//== a closure's typed parameters are checked after unpacking
channel.of(['a', 1], ['b', '2']).view { id: String, n: Integer -> "${id}${n}" }  //error argument-type
//out a1

//== a result takes its declared type
def half(n) -> Integer { n / 2 }
def code(n) -> String { return n }
workflow { println([half(7), code(1) + 1]) }
//out [3, 11]

//== a typed variable converts whatever it is given
def depth: Integer = 7 / 2
def ids: Set<String> = ['a', 'a']
def (name: String, on: Boolean) = [5, 'no']
[0.9].each { extra -> depth += extra }
println([depth, ids, name + 1, on])
//out [3, [a], 51, true]

//== a typed variable does not read text
def reads: Path = 'a.fq'  //error bad-cast "to class 'java.nio.file.Path'"

//== a number variable takes one character for its code
def lanes: Integer = '4'
println(lanes)
//out 52

//== a type before the name is not enforced
int depth = 7 / 2
println(depth)
//out 3.5

//== a record type is not enforced, and no channel fits Channel
record Well { id: String }
def idOf(well: Well) -> String { well.id }
def ids(wells: Channel) { wells.map { well -> idOf(well) } }
workflow {
    println(idOf([id: 'A1']))
    ids(channel.of([id: 'A1'])).view()  //error argument-type "no channel fits `Channel`"
}
//out A1

//== a cast converts elements and fields
//file a.txt
//| one
record Well {
    depth: Integer
    notes: Path
}
workflow {
    def wells = [[depth: 2.5, notes: 'a.txt']] as List<Well>
    println([wells[0].depth, wells[0].notes.text.trim(), wells[0] instanceof Well])
}
//out [2, one, true]

//== a cast to a record names the missing field
record Well { id: String }
workflow { println([name: 'a'] as Well) }  //error param-type "is missing field 'id'"

//== an included function can follow a pipe
//file scale.nf
//| def doubled(numbers) { numbers.map { n -> n * 2 } }
include { doubled } from './scale.nf'
workflow { channel.of(4) | doubled | view }
//out 8

//== an included function does not spread a lone list
//file sums.nf
//| def add(a, b) { a + b }
include { add } from './sums'
workflow { println(add([1, 2])) }  //error function-arity "Missing process or function add([[1, 2]])"

//== a process cannot cast to a record type
record Well { id: String }
process P {
    exec:
    println([id: 'A1'] as Well)  //error cast-in-process "ScriptBinding._as_type()"
}
workflow { P() }
