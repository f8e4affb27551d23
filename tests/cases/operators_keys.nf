//== keys follow Java's equality
channel.of([1, 'a'], ['1', 'b'], [1.0, 'c'], [true, 'd'], [1, 'e']).groupTuple().view()
//out [1, [a, e]]
//out [1, [b]]
//out [1.0, [c]]
//out [true, [d]]

//== maps are equal keys in any order of entries
channel.of([[a: 1, b: 2], 'x']).join(channel.of([[b: 2, a: 1], 'y'])).view { _key, left, right -> left + right }
//out xy

//== groupTuple by several positions
channel.of(['a', 1, 'x'], ['a', 2, 'x'], ['a', 3, 'y']).groupTuple(by: [0, 2]).view()
//out [a, [1, 2], x]
//out [a, [3], y]

//== sorting groups breaks the pairing between columns
channel.of(['k', 2, 'a'], ['k', 1, 'b']).groupTuple(sort: true).view()
//out [k, [1, 2], [a, b]]

//== groups sort by a key or a comparison
ch = channel.of(['k', 'bb'], ['k', 'a'], ['k', 'ccc'])
ch.groupTuple(sort: { s -> s.size() }).concat(ch.groupTuple(sort: { a, b -> b <=> a })).view()
//out [k, [a, bb, ccc]]
//out [k, [ccc, bb, a]]

//== a complete group leaves before the channel closes
channel.of([groupKey('a', 1), 1], [groupKey('b', 2), 2]).view().groupTuple().view { group -> "group ${group}" }
//races
//out [a, 1]
//out group [a, [1]]
//out [b, 2]

//== tuples of different lengths group as far as they reach
channel.of(['k', 1], ['k', 2, 'x']).groupTuple().view()
//out [k, [1, 2], [x]]

//== groupTuple needs tuples
//differs Both fail. Nextflow names a class of its own.
channel.of('a').groupTuple()  //error bad-item "expected a tuple but received: a [String]"

//== groupBy refuses an incomplete group
channel.of(['a', 2, 'x']).groupBy()  //error bad-item "too few values for grouping keys: a"

//== groupBy refuses an overfull group
channel.of(['a', 1, 'x'], ['a', 1, 'y']).groupBy()  //error bad-item "too many values for grouping key: a (expected 1)"

//== groupBy refuses sizes that disagree
channel.of(['a', 2, 'x'], ['a', 3, 'y']).groupBy()  //error bad-item "inconsistent group size for key a -- 3 != 2"

//== join puts the key first, wherever it was
channel.of([1, 'k', 2]).join(channel.of([3, 'k']), by: 1).view()
//out [k, 1, 2, 3]

//== a remainder has one null, however wide the missing side is
channel.of(['a', 1, 2]).join(channel.of(['b', 3, 4]), remainder: true).view()
//out [a, 1, 2, null]
//out [b, null, 3, 4]

//== plain items join as themselves
channel.of(1, 2).join(channel.of(2, 3), remainder: true).view()
//unordered
//out 2
//out 1
//out 3

//== failOnMismatch lists what was left
channel.of(['a', 1], ['b', 2]).join(channel.of(['a', 3]), failOnMismatch: true)
//error join-mismatch "Join mismatch for the following entries: key=b values=[2]"

//== failOnDuplicate names the side
channel.of(['a', 1], ['a', 2]).join(channel.of(['a', 3]), failOnDuplicate: true)
//error join-duplicate "duplicate emission on left channel -- offending element: key=a; value=2"

//== remainder and failOnMismatch conflict
channel.of(1).join(channel.of(1), remainder: true, failOnMismatch: true)  //error bad-option "Conflicting join"

//== join needs a channel
channel.of(1).join([1])  //error bad-arguments "`join(right: Channel, [options])`"

//== joining by name needs records
channel.of([id: 1]).join(channel.of([id: 1]), by: 'id')  //error bad-item "expected a record"

//== combine spreads a collected list unless it is wrapped
all = channel.of(1, 2).collect()
channel.of('k').combine(all).concat(channel.of('k').combine(all.map { list -> [list] })).view()
//out [k, 1, 2]
//out [k, [1, 2]]

//== cross takes its key from a closure
channel.of('oak').cross(channel.of('elm', 'olive')) { name -> name[0] }.view()
//out [oak, olive]

//== merge takes a closure
channel.of(1, 2).merge(channel.of(10, 20, 30)) { a, b -> a + b }.view()
//out 11
//out 22

//== with static types, collect keeps tuples and emits an empty list
nextflow.enable.types = true
workflow {
    channel.of(tuple('a', 1)).collect().view()
    channel.empty().collect().view()
}
//unordered
//out [[a, 1]]
//out []

//== with static types, map keeps null and combine opens only tuples
nextflow.enable.types = true
workflow {
    channel.of(tuple('a', 1)).combine(channel.of(1).map { _n -> null }).combine(channel.value([2, 3])).view()
}
//out [a, 1, null, [2, 3]]

//== with static types, combine adds fields to records
nextflow.enable.types = true
workflow {
    channel.of(record(id: 'a')).combine(size: channel.of(1, 2).count(), tool: 'x').view { r -> "${r.id} ${r.size} ${r.tool}" }
}
//out a 2 x

//== with static types, join needs by
nextflow.enable.types = true
workflow {
    channel.of(record(id: 1)).join(channel.of(record(id: 1)))  //error illegal-argument "requires the `by` option"
}

//== with static types, reduce refuses an empty channel
nextflow.enable.types = true
workflow {
    channel.empty().reduce { a, b -> a + b }  //error illegal-argument "empty channel with no initial value"
}

//== groupTuple refuses sort: false
channel.of([1, 2]).groupTuple(sort: false)  //error illegal-argument "Not a valid sort argument: false"

//== a plain key does not match a groupKey that came first
process LATER {
    input:
    val site
    output:
    tuple val(site), val('clay')
    script:
    'sleep 0.3'
}
workflow {
    grouped = channel.of([groupKey('pond', 1), 1])
    soil = LATER(channel.of('pond'))
    grouped.join(soil).view { item -> "grouped ${item}" }
    grouped.map { key, n -> [key.getGroupTarget(), n] }.join(soil).view { item -> "plain ${item}" }
}
//out plain [pond, 1, clay]

//== a plain key does not join a group that a groupKey opened
channel.of([groupKey('a', 2), 1], ['a', 2], ['b', 3], [groupKey('b', 2), 4]).groupTuple().view()
//out [b, [3, 4]]
//out [a, [2]]
