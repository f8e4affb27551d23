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

//== a queue given to channel.value
index = channel.of(1)
channel.value(index).view()
//note channel-as-value `first()`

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
