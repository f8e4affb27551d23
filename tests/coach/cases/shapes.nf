//file steps.nf
//| process SAY {
//|     input:
//|     val word
//|     output:
//|     stdout
//|     script:
//|     "echo ${word}"
//| }
//| process PAIR {
//|     input:
//|     val left
//|     val right
//|     output:
//|     stdout
//|     script:
//|     "echo ${left} ${right}"
//| }
//| process PASS {
//|     input:
//|     val thing
//|     output:
//|     val thing
//|     script:
//|     'true'
//| }
//| process READ {
//|     input:
//|     path doc
//|     output:
//|     stdout
//|     script:
//|     "cat ${doc}"
//| }
//file data/a.txt
//| ant
//file data/b.txt
//| bee

//== the item is longer than the declaration
process SHOW {
    input:
    tuple val(id), val(size)
    output:
    stdout
    script:
    "echo ${id} ${size}"
}
workflow { SHOW(channel.of(['a', 1, file('data/a.txt')])).view() }
//note tuple-shape tuple val(id), val(size), path(extra1)
//out a 1

//== the item is shorter, and every name is used
process SHOW {
    input:
    tuple val(id), val(size), val(home)
    script:
    "echo ${id} ${size} ${home}"
}
workflow { SHOW(channel.of(['a', 1])) }
//note tuple-shape Nothing is left for `home`

//== a closure with too many parameters
channel.of(['a', 1]).map { id, size, home -> "${id}${size}" }.view()
//note tuple-shape the closure takes 3
//out a1

//== a closure with two parameters gets a plain item
channel.of('a').map { id, size -> id }.view()
//note tuple-shape is not a tuple

//== file pairs into three names
channel.fromFilePairs('data/{a,b}.txt') { _found -> 'k' }.view { id, one, two -> "${id} ${one.name} ${two.name}" }
//note tuple-shape one list
//out k a.txt b.txt

//== combine opens a collected list
channel.of('k').combine(channel.of(1, 2).collect()).view { key, sizes -> "${key} ${sizes.sum()}" }
//note tuple-shape `combine` opened the list
//out k 3

//== a tuple for a path input
include { READ } from './steps'
workflow { READ(channel.of(['a', file('data/a.txt')])).view() }
//note tuple-shape tuple val(id), path(doc)
//out ant

//== elements in the other order
process SHOW {
    input:
    tuple val(id), path(doc)
    output:
    stdout
    script:
    "echo ${id}; cat ${doc}"
}
workflow { SHOW(channel.of([file('data/a.txt'), 'a'])).view() }
//note tuple-shape by position
//out a
//out ant

//== groupTuple gets no tuples
channel.of('a').groupTuple().view()
//note tuple-shape `'a'` is not a tuple

//== one parameter takes a whole tuple
channel.of(['a', 1]).map { pair -> pair[0] }.view()
//quiet tuple-shape

//== a plain list as an argument
include { SAY } from './steps'
workflow { SAY(['a', 'b']).view() }
//note list-as-item channel.fromList(['a', 'b'])
//out a
//out b

//== a row of a sheet, in a pipe
include { SAY } from './steps'
workflow { channel.of('a,1\nb,2') | splitCsv | SAY | view }
//note list-as-item each row as a list
//out a
//out b

//== a list in an output's name is the cause of the missing file
process NOTE {
    input:
    val word
    output:
    path "${word}.txt"
    script:
    "touch ${word}.txt"
}
workflow {
    words = ['a', 'b']
    NOTE(channel.of(words)).view { made -> made.name }
}
//note list-as-item flatten
//out a.txt
//out b.txt

//== a list that the script joins, or hands to Python
process JOIN {
    input:
    val words
    script:
    "echo ${words.join(' ')}"
}
process TOTAL {
    input:
    val numbers
    script:
    """
    #!/usr/bin/env python3
    print(sum(${numbers}))
    """
}
workflow {
    JOIN(['a', 'b'])
    TOTAL([1, 2])
}
//quiet list-as-item

//== a grouped list in a loop
process LOOP {
    input:
    tuple val(key), val(words)
    output:
    stdout
    script:
    "for w in $words; do echo ${key}\$w; done"
}
workflow { LOOP(channel.of(['k', 'a'], ['k', 'b']).groupTuple()).view() }
//note list-in-script `[a, b]`
//out ka
//out kb

//== a gathered list that is only printed
include { SAY } from './steps'
workflow { SAY(channel.of('a', 'b').collect()) }
//quiet list-in-script

//== collect in a pipe, on tuples with files
channel.of(['a', file('data/a.txt')], ['b', file('data/b.txt')]) | collect | view { all -> all.size() }
//note collect-flattened one list of 4 values
//out 2

//== lists of files, and batches, are meant to be poured together
channel.of(files('data/*'), files('data/*')).collect().view { all -> all.size() }
channel.of('a', 'b', 'c', 'd').collate(2).collect().view()
channel.of(['a', 1], ['b', 2]).collect { pair -> pair[1] }.view()
//quiet collect-flattened

//== the first of one file is a folder's name
process CHOP {
    output:
    tuple val('k'), path('bit_*')
    script:
    'touch bit_1'
}
workflow { CHOP().view { _key, found -> found[0].name } }
//note one-or-many picks a folder name
//out bit_1

//== a loop over one file
process CHOP {
    output:
    path 'bit_*'
    script:
    'touch bit_1'
}
workflow { CHOP().view { bits -> bits.collect { bit -> bit.name } } }
//note one-or-many
//out [bit_1]

//== a collected input with one file
process COUNT {
    input:
    path docs
    output:
    stdout
    script:
    "echo ${docs.size()}"
}
workflow { COUNT(channel.fromPath('data/a*').collect()).view() }
//note one-or-many `docs` is the single file `a.txt`
//out 1

//== lint sees the risk before it bites
process CHOP {
    output:
    path 'bit_*', emit: bits
    script:
    'touch bit_1 bit_2'
}
workflow {
    CHOP()
    CHOP.out.bits.view { bits -> bits.size() }
}
//lint
//note one-or-many only when several files match
//out 2

//== a size that is meant in bytes
process CHOP {
    output:
    path 'bit_*'
    script:
    'echo a > bit_1'
}
workflow {
    CHOP().filter { it.size() > 0 }.view { bit -> bit.size() }
    channel.fromPath('data/*').view { it.size() }
}
//quiet one-or-many

//== if on a count
if (channel.of(1).filter { n -> n > 5 }.count() == 0) {
    println('none')
}
else {
    println('some')
}
//note channel-as-value never change the answer
//out none

//== if on a queue
words = channel.empty()
if (words) {
    println('some')
}
//note channel-as-value always counts as true

//== println of a channel
words = channel.of('a')
println(words)
//note channel-as-value words.view()
//out a

//== a channel in a string
total = channel.of(1, 2).sum()
println "total: $total"
//note channel-as-value
//out total: 3

//== arithmetic on a channel
total = channel.of(1, 2).sum()
twice = total * 2
twice.view()
//note channel-as-value no arithmetic
//out 6

//== a filter against a channel
marks = channel.of(1, 5)
top = marks.max()
marks.filter { mark -> mark == top }.view()
//note channel-as-value combine
//out 5

//== a channel inside an item
sizes = channel.of(1, 2).collect()
channel.of('k').map { key -> [key, sizes] }.view()
//note channel-as-value holds the channel itself
//out [k, [1, 2]]

//== the size of a channel
words = channel.of('a', 'b')
println(words.size())
//note channel-as-value count()
//out 2

//== a property of the items
channel.fromPath('data/a.txt').baseName.view()
//note channel-as-value methods of its items
//out a

//== each on a channel
channel.of('a').each { word -> println(word) }
//note channel-as-value subscribe
//out a

//== a channel made from a channel
words = channel.of('a')
channel.of(words).view()
//note channel-as-value a channel already
//out a

//== file of a channel
names = channel.of('data/a.txt')
docs = file(names)
docs.view { doc -> doc.name }
//note channel-as-value
//out a.txt

//== asking whether an optional channel was given
workflow SHOW {
    take:
    extra
    main:
    if (extra && extra != null) {
        extra.view()
    }
}
workflow { SHOW(channel.of('a')) }
//quiet channel-as-value

//== two steps read the map that one changes
metas = channel.of([id: 'a'])
metas.map { meta -> meta.id += '!'; meta }.view { meta -> meta.id }
metas.view { meta -> meta.id }
//note shared-mutation `view` reads too
//out a!
//out a

//== a function changes a shared list
def tagged(tags, extra) {
    tags << extra
    return tags
}
workflow {
    channel.of([['x']]).combine(['a', 'b']).map { tags, extra -> tagged(tags, extra) }.toList().view()
}
//note shared-mutation 2 items share
//out [[x, a], [x, b]]

//== a map from outside the closure
def meta = [:]
channel.of('a', 'b').map { id -> meta.id = id; [meta, id] }.toList().view()
//note shared-mutation 2 items share

//== sort in place, on a list that another step reads
lists = channel.of([2, 1])
lists.map { list -> list.sort() }.view()
lists.view()
//note shared-mutation toSorted
//out [1, 2]
//out [2, 1]

//== put on a shared map
channel.of([id: 'k']).combine([1, 2]).map { meta, n -> meta.put('n', n); meta }.toList().view()
//note shared-mutation
//out [[id:k, n:1], [id:k, n:2]]

//== tasks change the map that they share
process MARK {
    input:
    val n
    val seen
    output:
    val n
    exec:
    seen[n] = true
}
workflow { MARK(channel.of('a', 'b'), [:]).count().view() }
//note shared-mutation all of its tasks share
//out 2

//== changes to a map that nothing else holds
channel.of([id: 'a'], [id: 'b']).view().map { meta -> meta.seen = true; meta }.view()
channel.of([id: 'a']).combine([1, 2]).map { meta, n -> def copy = meta.clone(); copy.n = n; copy }.view()
channel.of(1, 2).reduce([]) { all, n -> all << n }.view()
//quiet shared-mutation

//== comparing a field with a number fails
channel.of('n\n12\n30').splitCsv(header: true).filter { row -> row.n > 20 }.view()
//note text-as-number `row.n` is the text `'12'`
//out [n:30]

//== a field never equals a number, so a process starves
include { SAY } from './steps'
workflow { SAY(channel.of('7,8').splitCsv().flatten().filter { n -> n == 7 }).view() }
//note text-as-number never equals
//out 7

//== dividing a field
channel.of('5.0').view { n -> n / 2 }
//note text-as-number toFloat
//out 2.5

//== text that is meant as text
channel.of('run1').view { name -> name + 2 + '-' * 3 + '0' * 2 }
//quiet text-as-number

//== a column that the sheet does not have
channel.of('id,size\na,1').splitCsv(header: true).map { row -> [row.id, row.weight] }.view()
//note missing-key This row has `id` and `size`

//== a misspelt key ends in an error
channel.of([sample_id: 'a']).view { meta -> meta['sampleid'].toUpperCase() }
//note missing-key
//out A

//== keys that may be absent
channel.of('id,fastq_1\na,x').splitCsv(header: true).view { row -> row.fastq_2 ? 'two' : row.note ?: 'one' }
channel.of([id: 'a']).view { meta -> [meta.lane, meta[meta.id]] }
//quiet missing-key

//== a file added to a list in a closure
channel.of(file('data/a.txt')).view { doc -> (['k'] + doc).size() }
//note path-spread
//out 2

//== a list of files added to a list
println((['k'] + files('data/*')).size())
//quiet path-spread

//== a filter by ending lets nothing through
channel.fromPath('data/a*').filter { doc -> doc.endsWith('.txt') }.view { doc -> doc.name }
//note path-ends-with
//out a.txt

//== a path that ends with a whole name
println(file('data/a.txt').endsWith('a.txt'))
//quiet path-ends-with

//== the largest of some fields
channel.of('10,9').splitCsv().flatten().max().view()
//note text-as-number `'9'` comes after `'10'`
//out 10

//== the sum of some fields
channel.of('1.5,2').splitCsv().flatten().sum().view()
//note text-as-number
//out 3.5

//== ids of one length sort rightly as text
channel.of('02', '10').toSortedList().view()
//quiet text-as-number

//== a script expects a second file
process BOTH {
    input:
    path reads
    script:
    "echo ${reads[0]} ${reads[1]}"
}
workflow { BOTH(file('data/a.txt')) }
//note one-or-many `reads[1]` is `null`

//== a channel in a process's argument
include { SAY } from './steps'
workflow {
    total = channel.of(1, 2).sum()
    SAY("'${total} in all'").view()
}
//note channel-as-value total.map
//out 3 in all

//== an index on a channel
pairs = channel.of([1, 2])
println(pairs[0])
//note channel-as-value
//out 1

//== a script changes the map that its tasks share
process MARK {
    input:
    tuple val(meta), val(n)
    output:
    val meta
    script:
    meta.n = n
    'true'
}
workflow { MARK(channel.of([id: 'k']).combine([1, 2])).view() }
//note shared-mutation
//out [id:k, n:1]
//out [id:k, n:2]

//== the extra element stands in the middle
process SHOW {
    input:
    tuple val(id), path(doc)
    output:
    stdout
    script:
    "cat ${doc}"
}
workflow { SHOW(channel.of(['a', 'mill', file('data/a.txt')])).view() }
//note tuple-shape tuple val(id), val(extra1), path(doc)
//out ant

//== a map and a file for a path input
include { READ } from './steps'
workflow { READ(channel.of([[id: 'a'], file('data/a.txt')])).view() }
//note tuple-shape tuple val(meta), path(doc)
//out ant

//== the script says which element is the map
process SHOW {
    input:
    tuple val(meta), path(doc)
    output:
    stdout
    script:
    "echo ${meta.id}"
}
workflow { SHOW(channel.of(['k', [id: 'a'], file('data/a.txt')])).view() }
//note tuple-shape tuple val(extra1), val(meta), path(doc)
//out a

//== no element has what the script reads
process SHOW {
    input:
    tuple val(meta), path(doc)
    output:
    stdout
    script:
    "echo ${meta.id}"
}
workflow { SHOW(channel.of(['k', 'mill', file('data/a.txt')])).view() }
//note tuple-shape Reshape the items

//== the spare name stands in the middle
process SHOW {
    input:
    tuple val(id), val(pond), path(doc)
    output:
    stdout
    script:
    "cat ${doc}"
}
workflow { SHOW(channel.of(['a', file('data/a.txt')])).view() }
//note tuple-shape Nothing is left for `pond`
//out ant

//== the closure says which element is the file
channel.of(['a', 'mill', file('data/a.txt')]).view { _id, doc -> doc.name }
//note tuple-shape No name is left for `'mill'`
//out a.txt

//== a new name must not be taken
channel.of(['a', 1, 2]).view { id, _extra1 -> id }
//note tuple-shape If you meant other elements
//out a

//== one name would take the whole list
channel.of(['a']).view { id, _size -> id.toUpperCase() }
//note tuple-shape Reshape the items

//== items of different lengths
channel.of(['a', 1], ['b', 1, 2]).view { id, _size -> id }
//note tuple-shape differ in length

//== a map for two parameters
channel.of([id: 'a', size: 1]).view { id, _size -> id }
//note tuple-shape row.id

//== a list of tuples
process SHOW {
    input:
    tuple val(id), path(doc)
    output:
    stdout
    script:
    "cat ${doc}"
}
workflow { SHOW(channel.of([['a', file('data/a.txt')], ['b', file('data/b.txt')], ['c', file('data/b.txt')]])).view() }
//note tuple-shape flatMap()
//out ant
//out bee
//out bee

//== collect before a step that takes single tuples
channel.of(['a', 1], ['b', 2]).collect().view { id, _size -> id }
//note tuple-shape leave out `collect`
//out a
//out b

//== flatten takes the tuples apart
channel.of(['a', 1]).flatten().view { id, _size -> id }
//note tuple-shape Leave out `flatten`
//out a

//== flat file pairs for one path
process SHOW {
    input:
    tuple val(id), path(docs)
    output:
    stdout
    script:
    "cat ${docs}"
}
workflow { SHOW(channel.fromFilePairs('data/{a,b}.txt', flat: true) { _found -> 'k' }).view() }
//note tuple-shape flat: false
//out ant
//out bee

//== one parameter is used as the first element
channel.of([[id: 'a'], file('data/a.txt')]).view { meta -> meta.id }
//note tuple-shape `meta` is the whole of
//out a

//== a queue given to channel.value
index = channel.of(1)
channel.value(index).view()
//note channel-as-value index.first()
//out 1

//== a channel given to fromList
walks = channel.of([1, 2])
channel.fromList(walks).view()
//note channel-as-value walks.flatMap()
//out 1
//out 2

//== sorting a channel
weights = channel.of(2, 1)
weights.sort().view()
//note channel-as-value toSortedList
//out [1, 2]

//== a threshold in quotes
channel.of('dose\n10\n1').splitCsv(header: true).filter { row -> row.dose > '2' }.view()
//note text-as-number row.dose.toFloat() > 2
//out [dose:10]

//== a date compared as text
channel.of('2024-05-01').filter { day -> day >= '2024' }.view()
//quiet text-as-number

//== a column of true and false, by way of a meta map
rows = channel.of('single\nFALSE').splitCsv(header: true)
rows.map { row -> [single: row.single] }.view { meta -> meta.single ? 'one' : 'two' }
//note text-as-boolean row.single.toBoolean()
//out two

//== a column of true and false that is converted first
rows = channel.of('single\nfalse').splitCsv(header: true)
rows.map { row -> [single: row.single == 'true'] }.view { meta -> meta.single ? 'one' : 'two' }
//quiet text-as-boolean
