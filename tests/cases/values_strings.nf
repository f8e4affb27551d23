// Each expected line is what Groovy 4.0.28 prints.

//== indices and ranges of a string
println('abc'[1..<1])
//out
println('abc'[0..<-1])
//out ab
println('abc'[-1..0])
//out cba
println('abc'[0,2])
//out ac
println('abc'.charAt(1))
//out b

//== 'abc'[5] fails
println('abc'[5])  //error out-of-bounds

//== 'abc'[3] fails
println('abc'[3])  //error out-of-bounds

//== 'abc'[-4] fails
println('abc'[-4])  //error out-of-bounds

//== 'abc'[1..5] fails
println('abc'[1..5])  //error out-of-bounds

//== 'a'[1..-1] fails
println('a'[1..-1])  //error out-of-bounds

//== 'abc'[3..-1] fails
println('abc'[3..-1])  //error out-of-bounds

//== 'abc'.substring(4) fails
println('abc'.substring(4))  //error out-of-bounds

//== repeating, padding and swapping characters
println('abc' * 2.5)
//out abcabc
println('abc'.center(8,'xy'))
//out xyabcxyx
println('abc'.padLeft(8,'xy'))
//out xyxyxabc
println('abc'.padRight(2))
//out abc
println('abc'.tr('a-c','X'))
//out XXX
println('hello'.tr('ll','xy'))
//out heyyo
println('a-b'.tr('-','_'))
//out a_b
println('abc'.count(''))
//out 4

//== 'abc' * -1 fails
println('abc' * -1)  //error illegal-argument

//== split takes a regular expression and drops empty pieces at the end
println('a,b'.split(',', -1))
//out [a, b]
println(',a,,'.split(',', -1))
//out [, a, , ]
println(',a,,'.split(','))
//out [, a]
println('abc'.split(''))
//out [a, b, c]
println('a1b2'.split(/\d/, 2))
//out [a, b2]
println('a|b'.split('|'))
//out [a, |, b]
println(' a b '.split())
//out [a, b]
println(' a b '.split(' '))
//out [, a, b]
println(' a b '.split(/\s+/))
//out [, a, b]

//== split gives an array
println('a,b'.split(',').length)
//out 2
println('a,b'.split(',').toString())
//out [a, b]
println('a,b'.split(',') + 'c')
//out [a, b, c]
println('a,b'.split(',') == ['a','b'])
//out true
println('a,b'.split(',') instanceof List)
//out false
println('a,b'.split(',').last())
//out b
println('a,b'.split(',')[0..-2].join('_'))
//out a
println('a,b'.split(',').collect { s -> s * 2 })
//out [aa, bb]
println('a,b'.split(',').toList() << 1)
//out [a, b, 1]
println('a,b'.split(',') as List)
//out [a, b]
println('a,b'.split(',').contains('a'))
//out true
println('a' in 'a,b'.split(','))
//out true
println('a,b'.split(',').reverse())
//out [b, a]
println('b,a'.split(',').sort())
//out [a, b]

//== 'a,b'.split(',')[5] fails
println('a,b'.split(',')[5])  //error out-of-bounds

//== indentation and margins
println('  a\n   b\n  '.stripIndent())
//out a
//out  b
//out
println('\n  a\n   b\n'.stripIndent())
//out
//out   a
//out    b
//out
println('\n  a\n   b\n'.stripIndent(true))
//out
//out a
//out  b
//out
println('  a\n   b'.stripIndent(1))
//out  a
//out   b
println('  |a\n  |b\n'.stripMargin())
//out a
//out b
//out

//== cutting and comparing
println('abc'.takeBetween('a','c'))
//out b
println('abc'.takeAfter('x'))
//out
println('abc'.takeRight(5))
//out abc
println('abc'.dropRight(1))
//out ab
println('abc'.next())
//out abd
println('abc'.compareTo('abe'))
//out -2
println('abc' <=> 'abe')
//out -1
println('abc'.hashCode())
//out 96354

//== a string is a sequence of characters
println('abc'.toSet())
//out [a, b, c]
println('abc'.collect { c -> c + c })
//out [aa, bb, cc]
println('abc'.findAll { c -> c != 'b' })
//out [a, c]
println('abc'.any { c -> c == 'b' })
//out true
println('abc'.toList().countBy { c -> c })
//out [a:1, b:1, c:1]
println('abc'.empty)
//out false

//== 'abc'.size fails
println('abc'.size)  //error unknown-property

//== checksums
println('abc'.md5())
//out 900150983cd24fb0d6963f7d28e17f72
println('abc'.sha256())
//out ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad

//== formats
println(String.format('%5s|%-5s|%5.1s', 'a', 'b', 'cd'))
//out     a|b    |    c
println(String.format('%,d %+d %05d %(d', 1234567, 5, -42, -3))
//out 1,234,567 +5 -0042 (3)
println(String.format('%x %X %o %#x', 255, -1, 8, 255))
//out ff FFFFFFFF 10 0xff
println(String.format('%g %g %.3g', 12345.678, 0.00001, 99.99))
//out 12345.7 1.00000e-05 100
println(String.format('%,.2f %08.2f %f', 1234567.891, -3.14159, 1.5d))
//out 1,234,567.89 -0003.14 1.500000
println(String.format('%.2f', 1.005d))
//out 1.01
println(String.format('%2$s %1$s %<s', 'a', 'b'))
//out b a a
println(String.format('%s %s', [1,[a:1]], null))
//out [1, {a=1}] null
println(String.format('%s', [1,2]))
//out [1, 2]
println(String.format('%s', [a:1]))
//out {a=1}
println(String.format('%b %b %c%%%n', null, 'x', 65))
//out false true A%
//out
println(String.format('%.1f%%', 100 * 1 / 3))
//out 33.3%
println(String.valueOf([a:1]))
//out {a=1}
println(String.join('-', ['a','b']))
//out a-b

//== a no-break space is not white space
println(['a\u00a0'.strip().size(), '4\u00a0'.isInteger()])
//out [2, false]

//== an emoji is one character in padding
//differs Java counts it as two, also in `Matcher.start()`.
println('😀'.padLeft(3, '.'))
//out ..😀

//== a UUID is not a string
println("${workflow.sessionId}".size() + UUID.randomUUID().toString().size())
workflow.sessionId.substring(0, 8)  //error unknown-method "Missing process or function substring([0, 8])"
//out 72

//== subscripts in a closure, at the edges
workflow {
    [[1, 3], [3, 1], [2, 2], [-3, -1], [0, 3], [1, -1]].each { a, b ->
        println(['ACGT', 'A😀T', [1, 2, 3, 4]].collect { s -> [s[a..b], s[a..<b]].collect { it.size() } })
    }
    [0, 3, -1].each { at -> println(['ACGT'[at], 'ÅCGT'[at]]) }
    [5].each { stop -> println('ACGT'[1..<stop]) } //error out-of-bounds
}
//out [[3, 2], [3, 2], [3, 2]]
//out [[3, 2], [3, 2], [3, 2]]
//out [[1, 0], [1, 0], [1, 0]]
//out [[3, 2], [3, 2], [3, 2]]
//out [[4, 3], [4, 3], [4, 3]]
//out [[3, 2], [3, 2], [3, 2]]
//out [A, Å]
//out [T, T]
//out [T, T]

//== += on a string in a loop leaves earlier strings as they were
workflow {
    def text = ''
    println(['a', 'b', 1, 'c'].collect { part -> text += part })
    (1..2).each { text = text + text }
    println(text)
}
//out [a, ab, ab1, ab1c]
//out ab1cab1cab1cab1c
