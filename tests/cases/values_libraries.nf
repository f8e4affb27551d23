//== a template fills placeholders and runs code
def text = 'a $x.y \\$x "q" <% if (x.y > 1) { %>big<% } else { %>small<% } %> <%= 1 + 1 %><% [3, 4].each { n -> %> $n<% } %>'
println(new groovy.text.SimpleTemplateEngine().createTemplate(text).make([x: [y: 1]]).toString())
//out a 1 $x "q" small 2 3 4

//== only a simple template takes what its code prints
//file t.txt
//| <% out << 'a'; println 'b' %>c
println(new groovy.text.SimpleTemplateEngine().createTemplate(new File('t.txt')).make([:]).toString().readLines())
println(new groovy.text.GStringTemplateEngine().createTemplate(new File('t.txt')).make([:]).toString().readLines())
//out [ab, c]
//out b
//out [ac]

//== a template fails on a missing name or a stray dollar
['$q', '5$ off'].each { text ->
    try {
        new groovy.text.SimpleTemplateEngine().createTemplate(text).make([x: 1]).toString()
    } catch (e: Exception) {
        println(e.class.simpleName)
    }
}
//out MissingPropertyException
//out GroovyRuntimeException

//== a JSON generator converts and excludes
def generator = new groovy.json.JsonGenerator.Options()
    .excludeNulls()
    .excludeFieldsByName('secret')
    .addConverter(Path) { path -> path.name }
    .addConverter(Duration) { time -> time.toMillis() }
    .addConverter(nextflow.script.types.VersionNumber) { version -> version.major }
    .build()
println(generator.toJson([a: null, secret: 1, b: [null, file('x/y')], c: 1.h, d: nextflow.version, e: 'é']))
println(new groovy.json.JsonGenerator.Options().disableUnicodeEscaping().excludeFieldsByType(Integer).build().toJson(['é', 1]))
//out {"b":["y"],"c":3600000,"d":"26","e":"\u00e9"}
//out ["é"]

//== a YAML builder quotes every string
def builder = new groovy.yaml.YamlBuilder()
builder.call([a: 'x', n: 1.50, list: [1, [b: null]], none: []])
print(builder.toString())
println(new groovy.yaml.YamlSlurper().parseText('a: 1.5').a.class.simpleName)
//out ---
//out a: "x"
//out "n": 1.5
//out list:
//out - 1
//out - b: null
//out none: []
//out BigDecimal

//== a stream reads the first line of a gzipped file
//file r.txt
//| @read
//| ACGT
'gzip r.txt'.execute().waitFor()
file('r.txt.gz').withInputStream { stream ->
    def reader = new BufferedReader(new InputStreamReader(new java.util.zip.GZIPInputStream(stream), 'ASCII'))
    println(reader.readLine())
    reader.close()
}
//out @read

//== text has bytes, and Base64
println(['é'.bytes.toList(), 'é'.bytes.encodeBase64(), new String('w6k='.decodeBase64(), 'UTF-8'), 'ab'.bytes.encodeHex()])
//out [[-61, -87], w6k=, é, 6162]

//== the ISO formats write seconds, and a fraction only if there is one
def iso = java.time.format.DateTimeFormatter.ISO_DATE_TIME
println(java.time.OffsetDateTime.parse('2020-01-02T03:04:00+01:00').format(iso))
println(java.time.LocalDateTime.parse('2020-01-02T03:04:05.120', iso).format(iso))
//out 2020-01-02T03:04:00+01:00
//out 2020-01-02T03:04:05.12

//== Arrays makes lists, and a key is not a property
println(Arrays.asList('a,b'.split(',')) + Arrays.asList(1, 2))
println([[a: 1].hasProperty('a'), file('a').hasProperty('parent') ? 'yes' : 'no'])
//out [a, b, 1, 2]
//out [null, yes]
