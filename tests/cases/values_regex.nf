// Each expected line is what Groovy 4.0.28 prints.

//== replacements
println('a.b'.replaceAll(/\./, '\\$'))
//out a$b
println('a.b'.replaceAll(/(a)/, '$11'))
//out a1.b
println('a.b'.replaceAll(/(?<x>a)/, '${x}${x}'))
//out aa.b
println('a.b'.replaceAll(/a/, '\\\\'))
//out \.b
println('a.b'.replaceAll(/a/, '\\n'))
//out n.b
println('abc'.replaceAll(/x*/, '-'))
//out -a-b-c-
println('abc'.replaceAll(/b*/, '-'))
//out -a--c-
println('abc'.replaceAll(/.*/, '-'))
//out --

//== 'a.b'.replaceAll(/\./, '$') fails
//differs Both fail. Java's message is longer.
println('a.b'.replaceAll(/\./, '$'))  //error illegal-argument

//== 'a.b'.replaceAll(/(a)/, '$2') fails
println('a.b'.replaceAll(/(a)/, '$2'))  //error out-of-bounds

//== closures receive the groups
println('ab'.replaceAll(/(a)(b)/) { all, a, b -> b + a })
//out ba
println('ab'.replaceAll(/(a)(b)/) { m -> m[2] })
//out b
println('ab'.replaceAll(/(x)?b/, '[$1]'))
//out a[]
println('ab'.replaceAll(/b/) { m -> '$1' })
//out a$1
println('ab'.find(/(a)(b)/) { all, a, b -> b })
//out b
println('a1b2'.findAll(/([a-z])(\d)/))
//out [a1, b2]
println('a1b2'.findAll(/([a-z])(\d)/) { all, a, b -> b })
//out [1, 2]
println('a1b2'.findAll(/([a-z])(\d)/) { m -> m })
//out [[a1, a, 1], [b2, b, 2]]

//== flags and Unicode
println('aB' ==~ /a(?i)b/)
//out true
println('AB' ==~ /a(?i)b/)
//out false
println('é' ==~ /\w/)
//out false
println('é' ==~ /\p{L}/)
//out true
println('É' ==~ /\p{Lu}/)
//out true
println('É' ==~ /(?iu)é/)
//out true
println('É' ==~ /(?i)é/)
//out false

//== character classes
println('e' ==~ /[a-z&&[^aeiou]]/)
//out false
println('x' ==~ /[a-z&&[^aeiou]]/)
//out true
println('5' ==~ /[a-c[0-9]]/)
//out true
println('-' ==~ /[\w-]/)
//out true
println('-' ==~ /[\w-.]/)
//out true
println(']' ==~ /[]]/)
//out true
println('a' ==~ /[^\W\d]/)
//out true
println('a' ==~ /[[:alpha:]]/)
//out true

//== quoting, anchors and repeats
println('a.b' ==~ /\Qa.b\E/)
//out true
println('a b' ==~ /a\hb/)
//out true
println('ab' ==~ /(?x) a b # c/)
//out true
println('a\r' ==~ /a./)
//out false
println('a\r\n'.replaceAll(/a$/, 'b').size())
//out 3
println('a\nb\n'.replaceAll(/(?m)^/, '>'))
//out >a
//out >b
//out
println('a\nb\n'.replaceAll(/(?m)$/, '<'))
//out a<
//out b<
//out <
println('aa' ==~ /(a)\1/)
//out true
println('aa' ==~ /a++/)
//out true
println('a1' ==~ /a{1,2}\p{Digit}/)
//out true
println('R1' ==~ /R{1,2}/)
//out false
println('ab'.find(/(?<=a|xx)b/))
//out b

//== 'a' ==~ /(a/ fails
println('a' ==~ /(a/)  //error bad-regex

//== 'a' ==~ /a)/ fails
//differs Both fail. Java's index is one less.
println('a' ==~ /a)/)  //error bad-regex

//== 'a' ==~ /[a/ fails
println('a' ==~ /[a/)  //error bad-regex

//== 'a' ==~ /a{/ fails
//differs Both fail. Java's index is one more.
println('a' ==~ /a{/)  //error bad-regex

//== 'a' ==~ /\y/ fails
println('a' ==~ /\y/)  //error bad-regex

//== matchers
println(null ==~ /null/)
//out false
println(5 ==~ /\d/)
//out true
println(('ab' =~ /./)[-1])
//out b
println(('ab' =~ /(.)/).collect { m -> m[1] })
//out [a, b]
println(('ab' =~ /(.)/).findAll())
//out [[a, a], [b, b]]
println(('ab' =~ /./).count)
//out 2
println(('ab' =~ /a/).matches())
//out false
println('ab' =~ /a/)
//out java.util.regex.Matcher[pattern=a region=0,2 lastmatch=]
println({ ->
    def m = 'ab' =~ /(?<n>b)/
    m ? m.group('n') + m.start() : 0
}.call())
//out b1
println({ ->
    def m = 'ab' =~ /./
    [m ? 1 : 0, m ? m.group() : 0, m.find(), m.find()]
}.call())
//out [1, a, true, false]
println(~/a+/)
//out a+

//== ('ab' =~ /x/)[0] fails
println(('ab' =~ /x/)[0])  //error out-of-bounds

//== ('ab' =~ /a/)[1] fails
println(('ab' =~ /a/)[1])  //error out-of-bounds

//== ('ab' =~ /./).group() fails
println(('ab' =~ /./).group())  //error no-match

//== look-behinds of varying length, \G, \X and Unicode scripts
println('aab cb'.findAll(/(?<=a+)b|(?<=(aa)?c)b/))
//out [b, b]
println('aab a'.findAll(/\Ga/))
//out [a, a]
println('e\u0301x'.findAll(/\X/).size())
//out 2
println('ab αβ'.findAll(/\p{IsGreek}+/) + 'ab αβ'.findAll(/[\p{L}&&[^\p{InGreek}]]+/))
//out [αβ, ab]
println('café'.findAll(/(?U)\w+/))
//out [café]

//== a look-behind cannot repeat a group without end
println('aab' =~ /(?<=(aa)*)b/)  //error bad-regex

//== a script's name needs Is before it
println('α' ==~ /\p{Greek}/)  //error bad-regex

//== after an empty match, a replacement moves on
println(['ab'.replaceAll(/a*?/, '-'), 'ab'.replaceAll(/|a/, '-'), 'baac'.replaceAll(/a*/, '<$0>')])
//out [-a-b-, -a-b-, <>b<aa><>c<>]
