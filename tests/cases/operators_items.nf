//== view prints a collected list with quotes, and an interpolated one without
channel.of('a', 'b').collect().view().view { all -> "${all}" }
//out ['a', 'b']
//out [a, b]

//== view can leave out the newline
channel.of(1, 2).view(newLine: false)
//out 12

//== a tagged view and dump are silent by default
channel.of('a').view(tag: 'x').dump().count().view()
//out 1

//== -dump-channels chooses by tag, with wildcards
//differs `dump` prints as `view` does, so `-q` does not hide it. Only `*` is special in a tag.
//args -dump-channels raw*
channel.of(['a', 1]).dump(tag: 'raw_reads').dump(tag: 'other').dump(tag: 'raw') { x -> x[0] }.view(tag: 'raw')
//out [DUMP: raw_reads] ['a', 1]
//out [DUMP: raw] a
//out [a, 1]

//== dump can print JSON
//differs `-q` does not hide `dump`.
//args -dump-channels x
channel.of([id: 'a']).dump(tag: 'x', pretty: true)
//out [DUMP: x] {
//out     "id": "a"
//out }

//== onError takes the failure, and the subscriber stops
channel.of(1, 2, 3).subscribe(
    onNext: { n -> n == 2 ? error('two') : println(n) },
    onError: { e -> println("caught ${e.message}") },
    onComplete: { println('never') }
)
//out 1
//out caught two

//== a failing subscriber stops the run
channel.of(1).subscribe { _n -> error('stop here') }  //error error "stop here"

//== flatMap opens one level, and a map into entries
channel.of([[1, 2], [3]], [a: 1], 'text', null).flatMap().view()
//out [1, 2]
//out [3]
//out a=1
//out text

//== flatten leaves maps and files whole
channel.of([[id: 1], [file('a/b'), 1..2]]).flatten().view()
//out [id:1]
//out <dir>/a/b
//out 1
//out 2

//== transpose stops at the shortest list, or pads it
ch = channel.of(['k', [1, 2], ['x']])
ch.transpose().concat(ch.transpose(remainder: true), ch.transpose(by: 2)).view()
//out [k, 1, x]
//out [k, 1, x]
//out [k, 2, null]
//out [k, [1, 2], x]

//== transpose names an element that is not a list
channel.of(['k', [1]]).transpose(by: 0)  //error bad-item "Not a valid transpose element at index: 0"

//== filter takes a type, a whole-item pattern or a list
ch = channel.of(1, 'chr1', 'xchr1', 2.5)
ch.filter(Number).concat(ch.filter(~/chr./), ch.filter([1, 'xchr1'])).view()
//out 1
//out 2.5
//out chr1
//out 1
//out xchr1

//== unique tells 1 from 1.0 and distinct does not
ch = channel.of(1, 1.0, '1')
ch.unique().count().concat(ch.distinct().count()).view()
//out 3
//out 2

//== first only warns on a value channel
one = channel.value(1)
one.first().view()
//out 1
//warn is useless when applied to a value channel which returns a single value by definition -- check channel `one`

//== take refuses a value channel
channel.of(1).collect().take(1)  //error needs-queue "Operator `take` cannot be applied to a value channel"

//== a value that fails a filter is empty
channel.value(1).filter { n -> n > 1 }.ifEmpty { 'gone' }.view()
//out gone

//== collect sorts after its closure
channel.of('ccc', 'a', 'bb').collect(sort: { s -> -s.size() }) { s -> s.toUpperCase() }.view()
//out ['CCC', 'BB', 'A']

//== sum adds lists by position
channel.of([1, 10], [2, 20]).sum().view()
//out [3, 30]

//== sum refuses text
channel.of('1', '2').sum()  //error bad-item "Invalid `sum` item: 2 [String]"

//== max cannot compare lists
channel.of([1], [2]).max()  //error not-comparable

//== reduce takes a map as its seed
channel.of('a', 'b').reduce([:]) { seen, s -> seen + [(s): 1] }.view()
//out [a:1, b:1]

//== buffer opens and closes on conditions
channel.of(1, 2, 3, 4, 5, 2, 4).buffer(2, 4).view()
//out [2, 3, 4]
//out [2, 4]

//== buffer needs a size or a condition
//differs Both fail. Nextflow prints a failed assertion of its own.
channel.of(1).buffer(remainder: true)  //error illegal-argument "needs either a `size` or a closing condition"

//== collate refuses a size of zero
channel.of(1).collate(0)  //error illegal-argument "it must be greater than zero: 0"

//== set keeps the labels of a branch
channel.of(1, 20).branch { n ->
    small: n < 10
    large: true
        return n * 2
}.set { sized }
sized.large.view()
//out 40

//== branch needs labels
//differs Both fail. Nextflow names a class of its own.
plain = { n -> n > 1 }
channel.of(1).branch(plain)  //error illegal-argument "needs a closure with labels"

//== several channels mix without arguments
channel.of(1).multiMap { n ->
    a: n
    b: n + 1
}.mix().view()
//unordered
//out 1
//out 2

//== several channels cannot be mapped
parts = channel.of(1).multiMap { n ->
    a: n
    b: n
}
parts.map { n -> n }  //error multi-channel "Multi-channel output cannot be applied to operator map for which argument is already provided"

//== a misspelt operator gets a suggestion
channel.of(1).flatmap()  //error unknown-operator "Did you mean `flatMap`?"

//== a DSL1 operator says what replaced it
channel.of(1).spread([1, 2])  //error unknown-operator "Use `combine`."

//== wrong arguments show the signature
channel.of(1).take('2')  //error bad-arguments "`take(count: Integer)`"

//== a misspelt option gets a suggestion
//differs Both fail. Nextflow calls the operator `Csv`, and also lists its internal options.
channel.of('a').splitCsv(headers: true)  //error unknown-option "Did you mean `header`?"

//== an option given as text is explained
//args --n 2
channel.of(1).buffer(size: params.n)  //error bad-option "Convert it with `toInteger()`."

//== first with no match gives an empty channel
//differs Nextflow hangs, as it does when `map` gives null for a value channel.
channel.of(1).first { n -> n > 1 }.ifEmpty('none').view()
//warn Nextflow would wait
//out none
