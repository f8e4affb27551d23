// Each expected line is what Groovy 4.0.28 prints.

//== indices and ranges of a list
println([3,1,2][2..0])
//out [2, 1, 3]
println([3,1,2][0..<0])
//out []
println([3,1,2][1..<-1])
//out [1]
println([3,1,2][[0,1..2]])
//out [3, 1, 2]
println([][0])
//out null

//== [3,1,2][-4] fails
println([3,1,2][-4])  //error out-of-bounds

//== [3,1,2][1..5] fails
println([3,1,2][1..5])  //error out-of-bounds

//== [3,1,2][3..-1] fails
println([3,1,2][3..-1])  //error out-of-bounds

//== [3][1..-1] fails
println([3][1..-1])  //error out-of-bounds

//== [][-1] fails
println([][-1])  //error out-of-bounds

//== properties of a list reach its elements
println([1,2].empty)
//out false
println([[a:1],null,[b:2]].a)
//out [1, null]
println([[a:1]]['a'])
//out [1]
println([1,2].indices)
//out 0..<2
println([1,2][1.7])
//out 2

//== [].first() fails
println([].first())  //error empty

//== [].last() fails
println([].last())  //error empty

//== [].tail() fails
println([].tail())  //error empty

//== [].pop() fails
println([].pop())  //error empty

//== [1,2].get(2) fails
println([1,2].get(2))  //error out-of-bounds

//== a plain list has `size` as a property too
println([[].size, [[size: 9]].size, 'a b'.tokenize().unique().size])
//out [0, 1, 2]
//== a tuple has no `size` property
println(tuple(1, 2).size)  //error unknown-property

//== [1,2].length fails
println([1,2].length)  //error unknown-property

//== ['a'].foo fails
println(['a'].foo)  //error unknown-property

//== [1,2]['x'] fails
println([1,2]['x'])  //error unknown-property

//== changing a list in place
println({ ->
    def l = [1]
    l[3] = 2
    l
}.call())
//out [1, null, null, 2]
println({ ->
    def l = [1,2,3]
    l[0..1] = [9]
    l
}.call())
//out [9, 3]
println({ ->
    def l = [1,2,3]
    l[-1] = 0
    l
}.call())
//out [1, 2, 0]
println({ ->
    def l = [1,2,3]
    [l.pop(), l.push(7), l.removeLast(), l]
}.call())
//out [1, true, 3, [7, 2]]
println({ ->
    def l = [5,6,1]
    [l.remove(1), l.removeElement(1), l]
}.call())
//out [6, true, [5]]
println({ ->
    def l = ['a','b']
    [l.remove('b'), l.add(0,'z'), l.addAll(['q']), l.addAll(1, [2]), l.set(0, 1), l]
}.call())
//out [true, null, true, true, z, [1, 2, a, q]]
println({ ->
    def l = [1,2,3]
    [l.removeAll { x -> x > 2 }, l.retainAll([1]), l]
}.call())
//out [true, true, [1]]
println({ ->
    def l = [3,1]
    l.sort()
    l
}.call())
//out [1, 3]
println({ ->
    def l = [3,1]
    l.sort(false)
    l
}.call())
//out [3, 1]
println({ ->
    def l = [3,3]
    l.unique()
    l
}.call())
//out [3]
println({ ->
    def l = [3,1]
    l.reverse()
    l
}.call())
//out [3, 1]

//== unique and sort
println([1,1.0,1L,'1'].unique())
//out [1, 1]
println([[1],[1.0]].unique())
//out [[1]]
println([1,2,3].unique { a, b -> (a % 2) <=> (b % 2) })
//out [1, 2]
println([[2,'a'],[1,'b'],[1,'a']].sort())
//out [[1, a], [1, b], [2, a]]
println([[b:1],[a:2]].sort())
//out [[a:2], [b:1]]
println([2,null,1].sort())
//out [null, 1, 2]
println([2,'aa',1].sort())
//out [1, 2, aa]
println([[n:'b',k:1],[n:'a',k:1]].sort { m -> [m.k, m.n] })
//out [[n:a, k:1], [n:b, k:1]]
println([true,false].sort())
//out [false, true]

//== summaries
println([2,null,1].min())
//out 1
println([null].max())
//out null
println([1,3,2].max { a, b -> b <=> a })
//out 1
println(['a','b'].max { x -> 1 })
//out a
println([1,2].sum(10))
//out 13
println([1,2].sum(10) { x -> x * 2 })
//out 16
println([[1],[2]].sum())
//out [1, 2]
println([1,'a'].sum())
//out 1a
println([1,2].average())
//out 1.5
println([1,2,4].average())
//out 2.3333333333
println([1d,2d].average())
//out 1.5
println([1,2,1].count(1))
//out 2
println([1,2].inject { a, b -> a + b })
//out 3

//== [].inject { a, b -> a + b } fails
println([].inject { a, b -> a + b })  //error empty

//== regrouping
println([1,2,3,4,5].collate(2, false))
//out [[1, 2], [3, 4]]
println([1,2,3,4,5].collate(3, 1))
//out [[1, 2, 3], [2, 3, 4], [3, 4, 5], [4, 5], [5]]
println([1,2,3,4,5].collate(3, 2, false))
//out [[1, 2, 3], [3, 4, 5]]
println([1,2].collate(0))
//out [[1, 2]]
println([].collate(2))
//out []
println([1,2,2,3].intersect([3,2]))
//out [2, 2, 3]
println([3,2].intersect([1,2,2,3]))
//out [3, 2]
println([1,2].disjoint([3]))
//out true
println([1,2,3].permutations())
//out [[1, 2, 3], [3, 2, 1], [2, 1, 3], [3, 1, 2], [1, 3, 2], [2, 3, 1]]
println([[1,2],3].combinations())
//out [[1, 3], [2, 3]]
println([].combinations())
//out []
println([[1,2],[]].combinations())
//out []
println([].transpose())
//out []

//== [1,2].transpose() fails
//differs Both fail. Nextflow reports a failed cast.
println([1,2].transpose())  //error bad-cast

//== searching and collecting
println([1,2].withIndex(1))
//out [[1, 1], [2, 2]]
println([1,2].indexed())
//out [0:1, 1:2]
println([1,2,3].split { x -> x > 1 })
//out [[2, 3], [1]]
println([1,2,3].findIndexValues { x -> x > 1 })
//out [1, 2]
println([1,2,3].findResults { x -> x > 1 ? x : null })
//out [2, 3]
println([1,2,3].findResult { x -> x > 1 ? x * 5 : null })
//out 10
println([1,2,3].groupBy({ x -> x % 2 }, { x -> x > 1 }))
//out [1:[false:[1], true:[3]], 0:[true:[2]]]
println([1,2].collectEntries { x -> [(x): x] })
//out [1:1, 2:2]
println([[1,2],[3]].collectEntries())
//out [1:2, 3:null]
println([1,2].collectEntries { x -> null })
//out [:]
println([1,2].collectEntries { x -> [x,1,2] })
//out [1:1, 2:1]
println([1,2].collectMany { x -> null })
//out []
println([1,[2,[3]]].collectNested { x -> x * 2 })
//out [2, [4, [6]]]
println([1,[2,3..4],[a:1]].flatten())
//out [1, 2, 3, 4, [a:1]]
println([[a:1],1..2].join(','))
//out [a:1],1..2
println([1,2].join())
//out 12
println([1,'a',null].grep(String))
//out [a]
println([1,5].grep(1..2))
//out [1]

//== sets keep Java's order
println([1,2].toSet() + [3])
//out [1, 2, 3]
println((['b','a','zz','c'] as Set).findAll { x -> x != 'c' })
//out [b, a, zz]
println(['liver','lung','gut','brain','skin'].toSet())
//out [lung, skin, brain, liver, gut]
println(['liver','lung','gut','brain','skin'].toSet().collect { x -> x })
//out [lung, skin, brain, liver, gut]
println(['liver','lung','gut','brain','skin'].toSet() + ['a'])
//out [lung, skin, a, brain, liver, gut]
println(['liver','lung','gut','brain','skin'].toSet() - ['gut'])
//out [lung, skin, brain, liver]
println(['liver','lung','gut','brain','skin'].toSet().findAll { x -> true })
//out [lung, skin, brain, liver, gut]
println([100,20,3].toSet())
//out [100, 20, 3]
println([[1,2],[0,1]].toSet())
//out [[1, 2], [0, 1]]
println(([3,1,2] as Set).intersect([2,3]))
//out [3, 2]
println(([3,1,2] as Set)[0])
//out 3
println(([3,1,2] as Set).sort())
//out [1, 2, 3]
println(([3,1,2] as Set).toSorted())
//out [1, 2, 3]
println(new HashSet(['liver','lung','gut','brain']))
//out [lung, liver, gut, brain]
println(new TreeSet(['b','a']))
//out [a, b]
println(new ArrayList([1]))
//out [1]
println(new HashMap([zeta:1, alpha:2, b:3]))
//out [zeta:1, b:3, alpha:2]

//== inspect and ranges
println([a:1,b:[c:'x']].inspect())
//out ['a':1, 'b':['c':'x']]
println(["it's", 'a\nb', '$', 'é'].inspect())
//out ['it\'s', 'a\nb', '$', 'é']
println((1..3).inspect())
//out 1..3
println(('a'..'c').inspect())
//out 'a'..'c'
println([1..<3])
//out [1..<3]
println([1..<1])
//out [1..<1]
println((1..3).toString())
//out 1..3
println('x' + (1..3))
//out x1..3
println((1..3).reverse())
//out [3, 2, 1]
println((3..1).from)
//out 1
println((1..<3).to)
//out 2
println((1.5..4).toList())
//out [1.5, 2.5, 3.5]
println((4.5..1).toList())
//out [4.5, 3.5, 2.5, 1.5]
println((1.5..<3.5).toList())
//out [1.5, 2.5]
println((1L..3L).toList())
//out [1, 2, 3]
println((1..10).step(-3))
//out [10, 7, 4, 1]
println((1..3)[1])
//out 2
println((1..3)[5])
//out null
println((1..5)[1..2])
//out [2, 3]
println(('chr1'..'chr3').toList())
//out [chr1, chr2, chr3]
println((1..'3').toList())
//out [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 50, 51]

//== (1..3) << 4 fails
println((1..3) << 4)  //error immutable

//== (1..3).sort() fails
println((1..3).sort())  //error immutable

//== ('1'..'10').toList() fails
println(('1'..'10').toList())  //error illegal-argument

//== maps
println([a:1].each { k, v -> k })
//out [a:1]
println([a:1].collect { e -> e })
//out [a=1]
println([a:[b:1]].entrySet())
//out [a={b=1}]
println([a:1].collectEntries { k, v -> [v, k] })
//out [1:a]
println([a:1,b:2].groupBy { k, v -> v % 2 })
//out [1:[a:1], 0:[b:2]]
println([a:1,b:2].countBy { k, v -> v % 2 })
//out [1:1, 0:1]
println([a:1,b:2].inject(0) { s, k, v -> s + v })
//out 3
println([a:1,b:2].inject(0) { s, e -> s + e.value })
//out 3
println([b:1,a:2].sort())
//out [a:2, b:1]
println([a:2,b:1].toSorted())
//out [b:1, a:2]
println([a:2,b:1].sort { x, y -> x.value <=> y.value })
//out [b:1, a:2]
println([a:2,b:1].min { e -> e.value })
//out b=1
println([a:1,b:2] - [a:1])
//out [b:2]
println([a:1] << [b:2])
//out [a:1, b:2]
println([a:1].subMap('a','z'))
//out [a:1]
println([a:1].get('z', 5))
//out 5
println([a:1].values().sum())
//out 1
println([a:1].values()[0])
//out 1
println([a:1].keySet() == ['a'])
//out false
println([a:1].keySet()[0])
//out a
println([a:1].keySet() + 'b')
//out [a, b]
println([a:1].keySet().sort())
//out [a]
println([a:1].findAll())
//out [a=1]
println([a:1].any { k, v -> v == 1 })
//out true
println([a:1].toString())
//out [a:1]
println([a:1].class)
//out null
println([a:1].take(1))
//out [a:1]
println([(1):'a'][1L])
//out null
println([([1]):'a'][[1]])
//out a

//== [a:1,b:2] - 'a' fails
println([a:1,b:2] - 'a')  //error bad-arguments

//== [a:1].first() fails
println([a:1].first())  //error unknown-method

//== [a:1].join(',') fails
println([a:1].join(','))  //error unknown-method

//== [a:1].sum { e -> e.value } fails
println([a:1].sum { e -> e.value })  //error unknown-method

//== [a:1].toList() fails
println([a:1].toList())  //error unknown-method

//== changing a map in place
println({ ->
    def m = [:].withDefault { k -> [] }
    m.a << 1
    m['b']
    m
}.call())
//out [a:[1], b:[]]
println({ ->
    def m = [a:1]
    m.each { e -> e.value = 5 }
    m
}.call())
//out [a:5]
println({ ->
    def m = [a:1]
    [m.put('a',2), m.remove('z'), m.putIfAbsent('b',3), m.putAll([c:1]), m]
}.call())
//out [1, null, null, null, [a:2, b:3, c:1]]
println({ ->
    def m = [a:1]
    m.merge('a', 2) { a, b -> a + b }
    m
}.call())
//out [a:3]

//== an array joins a list as one element
println(['z'] + 'a,b'.split(','))
//out [z, [a, b]]

//== an array lacks some methods of a list
'a,b'.split(',').unique()  //error unknown-method "toList()"

//== collecting into something that exists
println([1, 2].collect([0]) { n -> n * 2 })
//out [0, 2, 4]

//== a map's views are copies
//differs In Nextflow `values()`, `entrySet()`, `subList()` and `withDefault` follow later changes, and `values()` equals no list.
def sizes = [a: 1]
def counts = sizes.values()
sizes.b = 2
println([counts, [a: 1].values() == [1]])
//out [[1], true]

//== a HashMap keeps the order of insertion
//differs Java's order follows hash codes, also in a set of paths, a record made by `as`, `groupBy` and the typed `collect`.
def sizes = new HashMap()
sizes.c = 1
sizes.a = 2
println(sizes)
//out [c:1, a:2]

//== a map cannot grow in its own loop
def sizes = [a: 1, b: 2]
sizes.each { _name, _size -> sizes.c = 3 }  //error changed-in-loop "ConcurrentModificationException"

//== a list cannot grow while it is collected
def sizes = [1, 2]
sizes.collect { size -> sizes << size }  //error changed-in-loop "ConcurrentModificationException"

//== a list cannot grow while it is searched
def sizes = [1, 2]
sizes.any { size -> sizes << size; false }  //error changed-in-loop "ConcurrentModificationException"

//== a list cannot grow while it is folded
def sizes = [1, 2]
sizes.inject(0) { total, size -> sizes << size; total }  //error changed-in-loop "ConcurrentModificationException"

//== a loop may remove a list's last element but one
def sizes = [1, 2]
sizes.each { size -> if (size == 1) { sizes.remove(0) } }
println(sizes)
//out [2]

//== a map's keys follow the map, and the map its keys
def m = [a: 1, b: 2, c: 3]
def keys = m.keySet()
m.d = 4
println keys
keys.remove('a')
keys.retainAll { k -> k != 'b' }
println m
println([keys + 'z', keys - 'c', keys == ['c', 'd'] as Set, keys.sort(), keys[0], keys as List])
try { keys << 'x' } catch (e: UnsupportedOperationException) { println 'refused' }
//out [a, b, c, d]
//out [c:3, d:4]
//out [[c, d, z], [d], true, [c, d], c, [c, d]]
//out refused

//== adding up lists and maps changes none of them
def start = [0]
def shared = [7]
def seen = []
println([(1..200).inject(start) { all, n -> n % 2 ? all + n + [n] : all }.size(), start])
println([(1..200).inject([]) { all, n -> n == 198 ? shared : all + n }, shared])
println([(1..200).inject([]) { all, n -> seen << all; all + n }.size(), seen[150].size()])
println((1..200).inject([:]) { all, n -> if (n > 2) { all + [last: n] } else { all + [(n): n] } })
println([[start, [1], 2, [[3]]].sum(), start, [[a: 1], [b: 2], [a: 3]].sum(), ['a', 1, null].sum()])
//out [201, [0]]
//out [[7, 199, 200], [7]]
//out [200, 150]
//out [1:1, 2:2, last:200]
//out [[0, 1, 2, [3]], [0], [a:3, b:2], a1null]

//== a search tells 1 from 1.0
println([[1L, 1.0, 1].indexOf(1), [true].contains(1), [[n: 1.0], [n: 1]].indexOf([n: 1])])
//out [2, false, 1]

//== += in a loop makes a new list, map or set, which nothing else that held the old one sees
def grow(start) {
    def all = start
    def kept = []
    (1..4).each { n ->
        all += n
        if (n == 2) {
            kept << all
        }
    }
    [start, kept, all]
}

workflow {
    println(grow([0]))
    println(grow([0] as Set))
    def all = []
    println((1..3).collect { n -> all = all + [n] })
    (1..2).each { all += all }
    println(all.size())
    all.each { n -> all += [[n]] }
    println(all.size())
    def map = [:]
    def keys = null
    (1..4).each { n ->
        map += [(n): n]
        keys = n == 2 ? map.keySet() : keys
    }
    println([keys, map])
    [[5: 5], '!'].each { more -> map += more }
    println(map)
    def seen = []
    channel.of(1..3).map { n -> seen += n }.toList().view()
}
//out [[0], [[0, 1, 2]], [0, 1, 2, 3, 4]]
//out [[0], [[0, 1, 2]], [0, 1, 2, 3, 4]]
//out [[1], [1, 2], [1, 2, 3]]
//out 12
//out 24
//out [[1, 2], [1:1, 2:2, 3:3, 4:4]]
//out [1:1, 2:2, 3:3, 4:4, 5:5]!
//out [[1], [1, 2], [1, 2, 3]]

//== a closure of three parameters is taken for a comparator
workflow {
    println([['a', 1, 2], ['b', 3, 4]].max { _id, low, _high -> low }) //error closure-arity
}
