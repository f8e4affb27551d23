//file d/a_R1.fq
//file d/a_R2.fq
//file d/b_R1.fq
//file d/.hidden.fq
//file d/sub/c.fq
//file odd[1].txt

//== of with nothing is empty, and with null has an item
channel.of().count().concat(channel.of(null).count()).view()
//out 0
//out 1

//== of spreads an array, as split gives
channel.of('a,b'.split(',')).view()
//out a
//out b

//== from opens a lone list only
channel.from([1, 2], [3]).view()
//out [1, 2]
//out [3]

//== a value of null never arrives, which gets a warning
//differs Nextflow hangs.
channel.value(null).ifEmpty('empty').view()
//warn Nextflow would wait for it forever

//== a factory refuses a channel
channel.of(channel.of(1))  //error channel-in-factory "cannot be a channel object"

//== a misspelt factory gets a suggestion
channel.frompath('x')  //error unknown-factory "Did you mean `fromPath`?"

//== fromSRA is refused by name
channel.fromSRA('SRP000001')  //error unsupported "channel.fromSRA"

//== a remote file is refused by name
channel.fromPath('s3://bucket/*.fq')  //error unsupported "remote files"

//== a plain name is emitted even if it is missing
channel.fromPath(['absent.txt', 'd']).view()
//out <dir>/absent.txt
//out <dir>/d

//== checkIfExists fails for a plain name
channel.fromPath('absent.txt', checkIfExists: true)  //error no-such-file "absent.txt"

//== checkIfExists fails for a glob
channel.fromPath('d/*.bam', checkIfExists: true)  //error no-match "No files match pattern `*.bam` at path: d/"

//== an unset parameter is not a pattern
channel.fromPath(params.reads)  //error missing-pattern "Missing `fromPath` parameter"

//== two stars cross folders
channel.fromPath('d/**.fq', relative: true, hidden: true).view()
//unordered
//out .hidden.fq
//out a_R1.fq
//out a_R2.fq
//out b_R1.fq
//out sub/c.fq

//== a glob can match folders
channel.fromPath('d/*', type: 'dir').view()
//out <dir>/d/sub

//== brackets can be plain characters
channel.fromPath('odd[1].txt', glob: false).concat(channel.fromPath('odd\\[1\\].txt')).view { f -> f.exists() }
//out true
//out true

//== a regular expression can be the pattern
channel.fromPath(~/d\/[ab]_R1\.fq/).view()
//out <dir>/d/a_R1.fq
//out <dir>/d/b_R1.fq

//== the key ends where the star does
channel.fromFilePairs('d/*_R{1,2}.fq').view()
//out [a, [<dir>/d/a_R1.fq, <dir>/d/a_R2.fq]]

//== a size of -1 accepts any number
channel.fromFilePairs('d/*_R[12].fq', size: -1).view { id, files -> "${id} ${files.size()}" }
//out a 2
//out b 1

//== a closure gives the key
channel.fromFilePairs('d/*.fq', flat: true) { f -> f.name[2..3] }.view { id, a, b -> "${id} ${a.name} ${b.name}" }
//out R1 a_R1.fq b_R1.fq

//== a plain name is a group of one
channel.fromFilePairs('d/b_R1.fq').view { id, _files -> id }
//out b_R1

//== an interval ends when its reader has had enough
channel.interval('1ms') { tick -> tick * 10 }.until { n -> n > 10 }.view()
//out 0
//out 10

//== watching a missing folder warns and ends
channel.watchPath('absent/*.txt').count().view()
//out 0
//warn Cannot watch a non-existent directory

//== an unknown event is refused
channel.watchPath('d/*', 'rename')  //error illegal-argument "create, delete, modify"
