//file data/liver.fastq.gz
//| x
//file data/lung notes.txt
//| one
//| two
//| three
//file data/.hidden.txt
//| h
//file data/deep/gut.txt
//| g

//== the parts of a name
def f = file('data/liver.fastq.gz')
println([f.name, f.baseName, f.simpleName, f.extension, f.getBaseName(2), f.scheme])
//out [liver.fastq.gz, liver.fastq, liver, gz, liver, file]
println([f.parent, f.parent / 'x', f + '.md5', f.resolveSibling('y'), f - 2])
//out [<dir>/data, <dir>/data/x, <dir>/data/liver.fastq.gz.md5, <dir>/data/y, <dir>]
println([file('.bashrc').simpleName, file('README').extension, file('a/../b')])
//out [.bashrc, , <dir>/b]

//== asking about a file
def f = file('data/lung notes.txt')
println([f.exists(), f.isFile(), f.isDirectory(), f.isEmpty(), f.size(), f.countLines()])
//out [true, true, false, false, 14, 3]
println([file('none').exists(), file('none').isEmpty(), file('none').lastModified()])
//out [false, true, 0]

//== reading
def f = file('data/lung notes.txt')
println([f.readLines(), f.text.size(), f.head(1), f.tail(1), f.withReader { r -> r.readLine() }])
//out [[one, two, three], 14, one, three, one]
f.eachLine { line, number -> print("${number}:${line};") }
//out 1:one;2:two;3:three;

//== writing
def f = file('out.txt')
f.text = 'café\n'
f << 'b\n' << 3
f.append('\n')
f.withWriterAppend { w -> w.println('d') }
//holds out.txt
//| café
//| b
//| 3
//| d

//== copying into a folder, and to a new one
def f = file('data/deep/gut.txt')
println([f.copyTo('data').name, f.copyTo('new/place/g.txt').text.trim(), f.copyTo(f).text.trim()])
//out [gut.txt, g, g]
file('data/deep').copyTo('new')
//holds new/deep/gut.txt
//| g

//== moving and deleting
def moved = file('data/deep/gut.txt').moveTo('kept/gut.txt')
println([moved.exists(), file('data/deep').list(), file('data').delete(), file('data').deleteDir()])
//out [true, [], false, true]

//== renameTo does not overwrite
file('data/deep/gut.txt').renameTo('data/liver.fastq.gz')  //error io "already exists"
//holds data/liver.fastq.gz
//| x

//== a folder cannot be copied into itself
//differs Both fail. Nextflow first copies until the name is too long.
file('data').copyTo('data/deep')  //error io "inside itself"

//== links and permissions
def link = file('data/deep/gut.txt').mklink('g')
link.setPermissions(6, 4, 0)
println([link.isLink(), link.toRealPath(), link.permissions, link.setExecutable(true), link.permissions])
//out [true, <dir>/data/deep/gut.txt, rw-r-----, true, rwxr-----]

//== listing a folder
println(file('data').listDirectory()*.name)
//races
//out [.hidden.txt, deep, liver.fastq.gz, lung notes.txt]
file('data').eachFileMatch(~/l.*gz/) { f -> println(f.name) }
//out liver.fastq.gz
file('.').eachDirRecurse { d -> if (d.name == 'deep') { println(d) } }
//out <dir>/data/deep

//== globs
println([files('data/*.txt')*.name, files('data/*.txt', hidden: true)*.name, files('data/*', type: 'dir')*.name])
//races
//out [[lung notes.txt], [.hidden.txt, lung notes.txt], [deep]]
println(file('data/*.gz')*.name)
//out [liver.fastq.gz]

//== file warns of a glob that matches several
file('data/l*')
//warn use `files()` instead

//== checkIfExists
file('data/none.txt', checkIfExists: true)  //error no-such-file "data/none.txt"

//== reading a missing file can be caught
try { file('none').text } catch (e: IOException) { println(e.class.simpleName) }
//out NoSuchFileException

//== file of null
file(null)  //error illegal-argument "cannot be null"

//== remote files are refused
file('s3://bucket/reads.fq')  //error unsupported "remote files"

//== a string is not split as a file is
println('data/lung notes.txt'.splitCsv())  //error unknown-method "splitCsv"

//== a file's splitters take no closure
println(file('data/lung notes.txt').splitText { line -> line.trim() })  //error bad-arguments "splitText"

//== a Java File lacks what only a Path has
println(new File('data').resolve('deep'))  //error unknown-method "resolve"

//== a Java File says whether it was made or renamed
def made = new File('made/deep')
println([made.mkdirs(), made.mkdirs(), new File('data/deep/gut.txt').renameTo('made')])
//out [true, false, false]
println([new File('data/deep/gut.txt').renameTo('made/g.txt'), new File('made/g.txt').toURI()])
//out [true, file:<dir>/made/g.txt]

//== a glob that ends in a slash matches nothing
println([files('data/*/', type: 'dir'), files('data/*', type: 'dir')*.name])
//out [[], [deep]]

//== a reader keeps the ends of its lines
def f = file('ends.txt')
f.text = 'a\r\nb'
println([f.newReader().text.size(), f.readLines(), ['printf', 'a'].execute().in.text.size()])
//out [4, [a, b], 1]

//== bytes, streams and readers are written as what they hold
def source = file('data/deep/gut.txt')
def f = file('all.txt')
f.text = 7
f << source.bytes << source.newInputStream()
f.append(source.newReader())
println(f.readLines())
//out [7g, g, g]
f.bytes = '{"a": 1}'.bytes
println(new groovy.json.JsonSlurper().parse(f.newInputStream()).a)
//out 1

//== lines can be read in another character set
def f = file('latin.txt')
f.write('é\n', 'ISO-8859-1')
f.eachLine('ISO-8859-1') { line -> println(line == 'é') }
println(f.withReader('ISO-8859-1') { reader -> reader.readLine() == 'é' })
//out true
//out true
