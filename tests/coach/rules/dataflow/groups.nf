//== a file has no mate
channel.fromFilePairs('*_{1,2}.fq').view { id, reads -> "${id} ${reads.size()}" }
//file x_1.fq
//file x_2.fq
//file y_2.fq
//note incomplete-group `y_2.fq`

//== a group never reaches its groupKey
channel.of('x').map { word -> [groupKey('k', 2), word] }.groupTuple().view()
//note incomplete-group has 1 of the 2 items

//== remainder says what to do with small groups
channel.of(['k', 1]).groupTuple(size: 2, remainder: false).view()
channel.of(1..3).collate(2).view()
//quiet incomplete-group

//== branch on one line
channel.of(1, 2, 3).branch { n -> low: n < 2; high: n > 2 }.low.view()
//note branch-dropped `2`

//== a branch with one label is a filter
channel.of(1, 2, 3).branch { n -> low: n < 2 }.low.view()
//quiet branch-dropped

//== collect in a pipe, on tuples with files
channel.of(['a', file('data/a.txt')], ['b', file('data/b.txt')]) | collect | view { all -> all.size() }
//note collect-flattened one list of 4 values
//out 2

//== lists of files, and batches, are meant to be poured together
channel.of(files('data/*'), files('data/*')).collect().view { all -> all.size() }
channel.of('a', 'b', 'c', 'd').collate(2).collect().view()
channel.of(['a', 1], ['b', 2]).collect { pair -> pair[1] }.view()
//quiet collect-flattened

//== a header lands among its rows
channel.of('name,legs').concat(channel.of('crab,10', 'ant,6', 'hen,2', 'cat,4'))
    .collectFile(name: 'zoo.csv', newLine: true)
    .view { sheet -> sheet.readLines()[0] }
//note collect-file sort: 'index'
//out name,legs

//== sorted lines are shuffled again
channel.of('d', 'c', 'b', 'a').toSortedList().flatten().collectFile(newLine: true).view { it.readLines().join() }
//note collect-file did not keep the order
//out abcd

//== files with their own names are not merged
channel.fromPath('data/*.txt').collectFile(keepHeader: true)
//note collect-file name:

//== lines whose order nobody chose
channel.of('d', 'c', 'b', 'a').collectFile(name: 'all.txt', newLine: true)
//quiet collect-file

//== sort breaks the pairing of two lists
channel.of(['k', 'b', 1], ['k', 'a', 2]).groupTuple(sort: true).view()
//note sorted-apart `'a'` and `1`
//out [k, [a, b], [2, 1]]

//== sort on one list, or on lists that sort alike
channel.of(['k', 'b'], ['k', 'a']).groupTuple(sort: true).view()
channel.of(['k', 'b', 2], ['k', 'a', 1]).groupTuple(sort: true).view()
//quiet sorted-apart

//== the sample's name stands after the mate's number
//file r_1_ant.fq
//file r_2_ant.fq
//file r_1_bee.fq
//file r_2_bee.fq
channel.fromFilePairs('r_{1,2}_*.fq')
//note repeated-key r_1_ant.fq
