//file a.csv
//| id,n
//| a,1
//file b.csv
//| id,n
//| b,2
//| c,3
//file s.fa
//| ; a comment
//| >one first sequence
//| ACGT
//| AC
//| >two
//| GG
//file r_1.fq
//| @x/1
//| AC
//| +
//| II
//| @y/1
//| GT
//| +
//| II
//file r_2.fq
//| @x/2
//| TT
//| +
//| II
//| @y/2
//| CC
//| +
//| II

//== a string is content, not the name of a file
channel.of('a.csv').splitCsv().view()
//out [a.csv]

//== in a tuple, the piece takes the place of the first file
channel.of(['k', file('b.csv'), 9]).splitCsv(header: true).view()
//out [k, [id:b, n:2], 9]
//out [k, [id:c, n:3], 9]

//== elem chooses what to split
channel.of([file('a.csv'), 'x,y']).splitCsv(elem: 1).view { _file, row -> row }
//out [x, y]

//== a missing file is named
channel.fromPath('absent.csv').splitCsv()  //error no-such-file "absent.csv"

//== a number cannot be split
channel.of(7).splitText()  //error not-splittable "java.lang.Integer"

//== chunks of text become numbered files with the header on each
channel.fromPath('b.csv').splitText(by: 1, keepHeader: true, file: true).view { f -> "${f.name} ${f.readLines()}" }
//out b.1.csv [id,n, b,2]
//out b.2.csv [id,n, c,3]

//== compressed chunks can be split again
channel.fromPath('s.fa').splitFasta(file: 'part', compress: true).view { f -> f.name }.countLines().view()
//out part.1.gz
//out part.2.gz
//out 5

//== chunks can go to a folder
//file out/keep
channel.fromPath('s.fa').splitFasta(file: file('out'))
//holds out/s.2.fa
//| >two
//| GG

//== file and record conflict
channel.fromPath('s.fa').splitFasta(file: true, record: [id: true])  //error illegal-argument "conflict"

//== paired reads are split in step
channel.fromFilePairs('r_{1,2}.fq', flat: true)
    .splitFastq(pe: true, record: true)
    .view { id, a, b -> "${id} ${a.readHeader} ${b.readString}" }
//out r x/1 TT
//out r y/1 CC

//== paired reads must not be nested
//differs Both fail. Nextflow names whichever file fails first, and teachflow always the first.
//races
channel.fromFilePairs('r_{1,2}.fq').splitFastq(pe: true)  //error bad-item "Cannot find splittable file (elem=-1)"

//== collectFile keeps one header
channel.fromPath('?.csv').collectFile(name: 'all.csv', keepHeader: true, sort: true, storeDir: 'out')
//holds out/all.csv
//| id,n
//| a,1
//| b,2
//| c,3

//== a name with a folder says where the file goes
channel.of('b', 'a').collectFile(name: 'out/x.txt', seed: 'top', newLine: true, sort: false).view { f -> f.toAbsolutePath() }
//out <dir>/out/x.txt
//holds out/x.txt
//| top
//| b
//| a

//== pairs choose their file, and a closure their order
channel.of(['z.txt', 'bb'], ['y.txt', 'c'], ['z.txt', 'a'])
    .collectFile(sort: { s -> -s.size() }, seed: { name -> name[0] + ':' })
    .view { f -> "${f.name} ${f.text}" }
//out y.txt y:c
//out z.txt z:bba

//== files of one name are joined
channel.of(file('a.csv'), file('a.csv'), file('b.csv')).collectFile(skip: 1).view { f -> f.readLines() }
//out [a,1, a,1]
//out [b,2, c,3]

//== a file can be collected into itself
//differs Nextflow deletes the file before it reads it, and so loses its lines. teachflow [destroys nothing](notes.md#set-aside).
channel.of(file('a.csv'), 'z,9\n').collectFile(name: 'a.csv', storeDir: '.', sort: 'index')
//holds a.csv
//| id,n
//| a,1
//| z,9

//== an empty channel gives no file
channel.empty().collectFile(name: 'x').count().view()
//out 0

//== a number is not an entry
channel.of(1).collectFile()  //error bad-item "Not a valid file collector argument [java.lang.Integer]: 1"

//== collectFile emits an absolute path
//differs Nextflow keeps a `name` with a folder relative.
channel.of('a').collectFile(name: 'out/x.txt').view()
//out <dir>/out/x.txt
