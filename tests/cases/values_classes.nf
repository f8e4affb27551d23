// Each expected line is what Groovy 4.0.28 prints.

//== closures and counting loops
println([f: { x -> x + 1 }].f(1))
//out 2
println({ ->
    def l = []
    l << l
    l
}.call())
//out [(this Collection)]
println({ ->
    def l = []
    3.times { i -> l << i }
    1.upto(2) { i -> l << i }
    0.step(5, 2) { i -> l << i }
    l
}.call())
//out [0, 1, 2, 1, 2, 0, 2, 4]
println({ ->
    def f = { a, b -> a - b }
    [f.curry(5).call(1), f.rcurry(5).call(1)]
}.call())
//out [4, -4]
println({ ->
    def f = { a -> a + 1 }
    def g = { a -> a * 2 }
    [(f >> g).call(1), (f << g).call(1)]
}.call())
//out [4, 3]
println(5.with { x -> x + 1 })
//out 6

//== JSON
println(new groovy.json.JsonSlurper().parseText('{"z":1,"a":[1.50,1e2,null,true,3000000000],"m":{"y":"\\u00e9","b":2}}'))
//out [z:1, a:[1.50, 1E+2, null, true, 3000000000], m:[y:é, b:2]]
println(groovy.json.JsonOutput.toJson([a:[1,2.50,null,'é"/\n'], b:[:], c:1..2, d:1e10d]))
//out {"a":[1,2.50,null,"\u00e9\"/\n"],"b":{},"c":[1,2],"d":1.0E10}

//== new groovy.json.JsonSlurper().parseText('{a:1}') fails
//differs Both fail. The words are those of each JSON parser.
println(new groovy.json.JsonSlurper().parseText('{a:1}'))  //error bad-json

//== new groovy.json.JsonSlurper().parseText('') fails
println(new groovy.json.JsonSlurper().parseText(''))  //error illegal-argument

//== dates
println(java.time.LocalDate.of(2024,2,28).plusDays(2))
//out 2024-03-01
println(java.time.LocalDate.parse('2024-03-01').dayOfWeek)
//out FRIDAY
println(java.time.LocalDateTime.of(2024,2,28,1,2))
//out 2024-02-28T01:02
println(java.time.LocalDate.of(2024,2,28).format(java.time.format.DateTimeFormatter.ofPattern('dd MMMM yyyy')))
//out 28 February 2024
println(java.time.Instant.ofEpochMilli(1500))
//out 1970-01-01T00:00:01.500Z

//== a seed gives Java's random numbers
println({ ->
    def r = new Random(42)
    [r.nextInt(), r.nextInt(10), r.nextInt(16), r.nextDouble(), r.nextLong(), r.nextBoolean(), r.nextFloat(), r.nextGaussian()]
}.call())
//out [-1170105035, 3, 10, 0.047939305137387644, -1068554554583376509, true, 0.6655489, -0.8761154839986063]
println([1,2,3,4,5].shuffled(new Random(1)))
//out [3, 4, 2, 5, 1]

//== builders, exceptions, commands and File
println(new StringBuilder('a').append(1).reverse().toString())
//out 1a
println(new Exception('x'))
//out java.lang.Exception: x
println(new IllegalArgumentException('x').message)
//out x
println(new Exception() instanceof Throwable)
//out true
println('echo a  b'.execute().text)
//out a b
//out
println(new File('a/b.txt').parent)
//out a
println(new File('a','b.txt').name)
//out b.txt

//== a path iterates over its names
println([1] + java.nio.file.Paths.get('/a/b'))
//out [1, a, b]
println([1] - java.nio.file.Paths.get('/a/b'))
//out [1]
println([java.nio.file.Paths.get('/a/b')] - java.nio.file.Paths.get('/a/b'))
//out [/a/b]
println([java.nio.file.Paths.get('/a/b')].flatten())
//out [/a/b]
println(java.nio.file.Paths.get('/a/b')[0])
//out a
println(java.nio.file.Paths.get('/a/b')[5])
//out null
println(java.nio.file.Paths.get('/a/b').collect { p -> p })
//out [a, b]
println(java.nio.file.Paths.get('/a/b').join('-'))
//out a-b
println(java.nio.file.Paths.get('/a/b').first())
//out a
println(java.nio.file.Paths.get('/a/b').contains('a'))
//out false
println(java.nio.file.Paths.get('/a/b') == '/a/b')
//out false
println(java.nio.file.Paths.get('/a/b') ? 1 : 0)
//out 1
println(java.nio.file.Paths.get('/a/b').relativize(java.nio.file.Paths.get('/a/c/d')))
//out ../c/d
println(java.nio.file.Paths.get('/a/b.gz').endsWith('.gz'))
//out false
println(java.nio.file.Paths.get('a/../..//b/').normalize())
//out ../b

//== Yaml reads text and files, and writes both layouts
//file tools.yml
//| "QC:COUNT":
//|     wc: 9.10
//|     cutoff: 1e3
//|     awk: 5.1.0
def yaml = new org.yaml.snakeyaml.Yaml()
def tools = yaml.load(file('tools.yml'))
println(tools)
print(yaml.dumpAsMap(tools))
print(yaml.dump([lanes: yaml.load('[1, on]'), id: '1e3']))
//out [QC:COUNT:[wc:9.1, cutoff:1000.0, awk:5.1.0]]
//out QC:COUNT:
//out   wc: 9.1
//out   cutoff: 1000.0
//out   awk: 5.1.0
//out lanes: [1, true]
//out id: '1e3'

//== malformed YAML is the script's error
new org.yaml.snakeyaml.Yaml().load('a: b: c')  //error bad-yaml

//== JsonBuilder writes one line or several
def json = new groovy.json.JsonBuilder([id: 'a'])
println(json)
println(json.toPrettyString())
//out {"id":"a"}
//out {
//out     "id": "a"
//out }

//== FilesEx copies a file
//file a.txt
//| one
nextflow.extension.FilesEx.copyTo(file('a.txt'), 'kept/b.txt')
//holds kept/b.txt
//| one

//== a group key has its target and size as properties
def key = groupKey([id: 'a'], 3)
println([key.target, key.size, key.id])
//out [[id:a], 3, a]

//== the session is refused
println(workflow.session)  //error unsupported "`workflow.session`"

//== Y is the year of the week, and SimpleDateFormat has its own S and u
def day = new java.text.SimpleDateFormat('yyyy-MM-dd ss.SSS').parse('2021-12-31 01.234')
println(day.format("YYYY yyyy u S 'o''clock'"))
//out 2022 2021 5 234 o'clock

//== a Date has no arithmetic
println(new Date() + 1)  //error unknown-method "plus"

//== a LocalDate needs a formatter
println(java.time.LocalDate.now().format('yyyy'))  //error bad-arguments "format"

//== a time moves by a duration
def time = java.time.OffsetDateTime.parse('2021-01-31T10:00:00+02:00') + 2.h
println([time.format('HH:mm'), time.hour, time.toInstant().plusSeconds(5)])
//out [12:00, 12, 2021-01-31T10:00:05Z]

//== the rarer flags of a format
println(String.format('%c %#06x %#o %.1f', 'a' as char, 255, 8, -0.0d))
//out a 0x00ff 010 -0.0
