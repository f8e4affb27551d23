// Each expected line is what Groovy 4.0.28 prints.

//== division
println(5.5 % 2)
//out 1.5
println(-5.5 % 2)
//out -1.5
println(5d / 0)
//out Infinity
println(0d / 0)
//out NaN
println(1 / 7)
//out 0.1428571429
println(22 / 7)
//out 3.1428571429
println(100000 / 3)
//out 33333.3333333333
println(1e10 / 3)
//out 3333333333.3
println(1 / 3e10)
//out 0E-10
println(0.001 / 3)
//out 0.0003333333
println(1 / 1024)
//out 0.0009765625

//== 5 / 0 fails
println(5 / 0)  //error division-by-zero

//== 0 / 0 fails
println(0 / 0)  //error division-by-zero

//== 5 % 0 fails
println(5 % 0)  //error division-by-zero

//== 5.intdiv(0) fails
println(5.intdiv(0))  //error division-by-zero

//== 5.5.intdiv(2) fails
println(5.5.intdiv(2))  //error not-whole

//== how floats, doubles and decimals print
println(1.5f + 1)
//out 2.5
println(1.5f * 2f)
//out 3.0
println(1.1f)
//out 1.1
println(1e-7f)
//out 1.0E-7
println(16777216f)
//out 1.6777216E7
println(0.1d + 0.2)
//out 0.30000000000000004
println(1e21d)
//out 1.0E21
println(100d)
//out 100.0
println(123456789d)
//out 1.23456789E8
println(0.00001)
//out 0.00001
println(0.0000001)
//out 1E-7
println(1.0 * 0)
//out 0.0
println(-0.0)
//out 0.0
println(-0.0d)
//out -0.0
println(-1.0 * 0)
//out 0.0

//== powers
println(2 ** 31)
//out 2147483648
println((2 ** 31).class)
//out class java.math.BigInteger
println((2L ** 3).class)
//out class java.lang.Long
println(2 ** 2.0)
//out 4
println(2.5 ** 2)
//out 6.25
println(2.5 ** -1)
//out 0.4
println(2.5d ** 2)
//out 6.25
println(2d ** 2)
//out 4
println((-8) ** 0.5)
//out NaN
println(10 ** -2)
//out 0.01
println(4 ** 0.5)
//out 2
println(0 ** 0)
//out 1

//== bits and overflow
println(1 << 33)
//out 2
println(1L << 33)
//out 8589934592
println(-8 >> 1)
//out -4
println(-8 >>> 28)
//out 15
println(5 & 3)
//out 1
println(5 | 3)
//out 7
println(5 ^ 3)
//out 6
println(9223372036854775807 + 1)
//out -9223372036854775808
println(2147483647 * 2L)
//out 4294967294

//== rounding
println(5.5d.round())
//out 6
println(5.55d.round(1))
//out 5.6
println(1.005d.round(2))
//out 1.0
println(5.5f.round())
//out 6
println((-2.5).round())
//out -3
println(5.99.trunc())
//out 5
println(5.99.trunc(1))
//out 5.9
println(5.99d.trunc(1))
//out 5.9
println(2.345.setScale(2, java.math.RoundingMode.HALF_EVEN))
//out 2.34
println(2.345.setScale(2, BigDecimal.ROUND_DOWN))
//out 2.34
println(2.500.stripTrailingZeros())
//out 2.5
println(100.0.stripTrailingZeros())
//out 1E+2
println(100.0.stripTrailingZeros().toPlainString())
//out 100

//== 5.round() fails
println(5.round())  //error unknown-method

//== 5.round(2) fails
println(5.round(2))  //error unknown-method

//== 2.345.setScale(2) fails
println(2.345.setScale(2))  //error arithmetic

//== conversions
println(3000000000.toInteger())
//out -1294967296
println(3e10d.toInteger())
//out 2147483647
println(3e10.toInteger())
//out -64771072
println(5.toBigDecimal())
//out 5
println(0.1d.toBigDecimal())
//out 0.1
println(1e10d as BigDecimal)
//out 1.0E+10
println(5.toDouble())
//out 5.0

//== Math
println(Math.abs(-2.5))
//out 2.5
println(Math.max(1, 2L).class)
//out class java.lang.Long
println(Math.min(1, 2))
//out 1
println(Math.round(5))
//out 5
println(Math.round(2.5).class)
//out class java.lang.Long
println(Math.ceil(-0.5))
//out -0.0
println(Math.log(0))
//out -Infinity
println(Math.log(-1))
//out NaN
println(Math.sqrt(2))
//out 1.4142135623730951
println(Math.floorDiv(-7,2))
//out -4
println(Math.floorMod(-7,2))
//out 1
println(Math.signum(-3))
//out -1.0
println(Math.rint(2.5))
//out 2.0
println(Math.exp(1000))
//out Infinity
println(Math.PI)
//out 3.141592653589793

//== Math.max(1, 2.5) fails
println(Math.max(1, 2.5))  //error ambiguous-call

//== Math.sqrt('4') fails
println(Math.sqrt('4'))  //error bad-arguments

//== the number classes
println(Integer.parseInt('ff', 16))
//out 255
println(Integer.valueOf('12'))
//out 12
println(Integer.MAX_VALUE)
//out 2147483647
println(Double.MAX_VALUE)
//out 1.7976931348623157E308
println(new BigDecimal('1.10'))
//out 1.10
println(new BigDecimal(0.1d))
//out 0.1000000000000000055511151231257827021181583404541015625

//== a whole number in another base
println([Integer.toString(27, 4), Integer.toString(-255, 16), Integer.toString(0, 2), Integer.toString(12, 99)])
//out [123, -ff, 0, 12]
println(Long.toString(9223372036854775807L, 36))
//out 1y2p0ij32e8e7

//== a long sum overflows, rounds and keeps its scale as a short one does
println(([2000000000] * 21).sum())
//out -949672960
println(([0.1d] * 10).sum())
//out 0.9999999999999999
println(([0.50] * 10).sum())
//out 5.00
println(([1] * 10 + [2147483647L, 0.5]).sum())
//out 2147483657.5

//== a closure that runs often gives what it gave at first
def step = { n -> [n * 1000003 % 11, [n, 7000].min(), -n % 3, n / 8, 'ACGT'[n % 5 - 1], [a: 1]['ab'[n % 2]]] }
println((1..9000).collect(step)[-2..-1])
//out [[7, 7000, -2, 1124.875, T, null], [0, 7000, 0, 1125, T, 1]]
println((1..9000).inject(1) { hash, n -> hash * 31 + n })
//out 1054021397

//== Integer.parseInt(' 1') fails
println(Integer.parseInt(' 1'))  //error number-format
