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
