// Each expected line is what Groovy 4.0.28 prints.

//== classes
println('abc'.class)
//out class java.lang.String
println('abc'.getClass().simpleName)
//out String
println([1].getClass())
//out class java.util.ArrayList
println([:].getClass().name)
//out java.util.LinkedHashMap
println(1.5.class.simpleName)
//out BigDecimal
println(null.getClass())
//out class org.codehaus.groovy.runtime.NullObject
println((1..2).getClass())
//out class groovy.lang.IntRange

//== text as a number
println('a' as char)
//out a
println('7' as int)
//out 7
println(('a' as char) as int)
//out 97
println('+5'.toInteger())
//out 5
println('1e3'.toDouble())
//out 1000.0
println('1e3'.isNumber())
//out true
println(' 1'.isInteger())
//out true
println('1_0'.isInteger())
//out false

//== 'a' as int fails
println('a' as int)  //error number-format

//== 'x' as Integer fails
println('x' as Integer)  //error number-format

//== '1.5' as Integer fails
println('1.5' as Integer)  //error number-format

//== '1.5'.toInteger() fails
println('1.5'.toInteger())  //error number-format

//== ''.toInteger() fails
println(''.toInteger())  //error number-format

//== 'abc'.toDouble() fails
println('abc'.toDouble())  //error number-format

//== 'abc'.toBigDecimal() fails
//differs Both fail. teachflow has one message for any text that is not a number.
println('abc'.toBigDecimal())  //error number-format

//== casts
println('5' as Boolean)
//out true
println('ab' as List)
//out [a, b]
println('ab' as Set)
//out [a, b]
println(5 as String)
//out 5
println([1,2] as String)
//out [1, 2]
println([a:1] as String)
//out [a:1]
println(null as String)
//out null
println(null as Integer)
//out null
println(null as Boolean)
//out null
println(null as boolean)
//out false
println([1,1] as Set)
//out [1]
println(65 as char)
//out A

//== true as Integer fails
println(true as Integer)  //error bad-cast

//== comparing across types
println('a' == 97)
//out true
println('3' > 2)
//out true
println('3' == 3)
//out false
println('a' < null)
//out false
println(true < false)
//out false

//== [1] < [2] fails
println([1] < [2])  //error not-comparable

//== [1] <=> [1] fails
println([1] <=> [1])  //error not-comparable

//== 1 <=> 'ab' fails
println(1 <=> 'ab')  //error not-comparable

//== == is looser than equals and contains
println(1.0 == 1.00)
//out true
println(1.0.equals(1.00))
//out false
println([1.0].equals([1]))
//out true
println([1,2].contains(1.0))
//out false
println(1.0 in [1])
//out false
println(1L in [1])
//out false
println(2.0 in 1..3)
//out false
println(2.5 in 1..3)
//out false
println(1 in 1)
//out true
println('a' in null)
//out false
println(null in [null])
//out true
println(1 in '1')
//out true
println([1,2] == [1,2] as Set)
//out false
println(([1,2] as Set) == ([2,1] as Set))
//out true
println([a:1] == [a:1.0])
//out true

//== null
println(null + 'a')
//out nulla
println(null.toString())
//out null
println(null.each { x -> x })
//out null
println(null.collect { x -> x })
//out []

//== null + 1 fails
println(null + 1)  //error null-receiver

//== null + null fails
println(null + null)  //error null-receiver

//== null - 1 fails
println(null - 1)  //error null-receiver

//== null.size() fails
println(null.size())  //error null-receiver

//== null[0] fails
println(null[0])  //error null-receiver

//== operators on mixed types
println([a:1] + 'a')
//out [a:1]a
println([1] + null)
//out [1, null]
println([1] + [a:1])
//out [1, [a:1]]
println([1] + (2..3))
//out [1, 2, 3]
println((1..2) + 3)
//out [1, 2, 3]
println([1,2,3] - [1.0])
//out [2, 3]
println([1,2,null] - null)
//out [1, 2]
println([1,2] * 2)
//out [1, 2, 1, 2]
println(~5)
//out -6

//== true + 1 fails
println(true + 1)  //error unknown-method

//== true + 'a' fails
println(true + 'a')  //error unknown-method

//== 2 * 'a' fails
println(2 * 'a')  //error bad-arguments

//== -'a' fails
println(-'a')  //error unknown-method

//== each class of number can write one
println([Integer.toString(5), Long.toString(5), Double.toString(5), Math.log1p(-1)])
//out [5, 5, 5.0, -Infinity]
