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
//note tuple-shape Reshape the items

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
//note tuple-shape Reshape the items

//== the closure says which element is the file
channel.of(['a', 'mill', file('data/a.txt')]).view { _id, doc -> doc.name }
//note tuple-shape Reshape the items

//== a new name must not be taken
channel.of(['a', 1, 2]).view { id, _extra1 -> id }
//note tuple-shape _extra2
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
