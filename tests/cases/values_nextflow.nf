//== memory
println([2.GB, 1.5.GB * 3, 2 * 512.MB, 1.GB / 3, 2.GB - 100.MB, 0.B, '750 KB' as MemoryUnit])
//out [2 GB, 4.5 GB, 1 GB, 341.3 MB, 1.9 GB, 0, 750 KB]
println([2.GB.toMega(), 2.GB.giga, 1.MB.toUnit('KB'), 1.GB > 900.MB, 1.GB == '1 GB', [2.GB, 1.TB].min()])
//out [2048, 2, 1024, true, true, 2 GB]

//== durations
println([90.min, 1.h * 30, 1500.ms, 45.s, 20.ms, '1d 2h' as Duration, Duration.of('01:30:00')])
//out [1h 30m, 1d 6h, 1.5s, 45s, 20ms, 1d 2h, 1h 30m]
println([2.h.toMinutes(), 1.h + 30.m > 1.h, 1.d.hours])
//out [120, true, 24]

//== a duration needs a unit
'10' as Duration  //error illegal-argument "Not a valid duration value: 10"

//== memory cannot be negative
1.GB - 2.GB  //error negative "cannot be a negative number"

//== versions
def v = new nextflow.util.VersionNumber('25.10.2')
println([v.major, v.patch, v.matches('>=25.04, <26'), v.matches('25.4+'), v.matches('!=25.10.2')])
//out [25, 2, true, true, false]

//== a tuple is a list that cannot grow
def t = tuple('a', 1)
println([t, t[1], t == ['a', 1], t.toList() + 2])
//out [[a, 1], 1, true, [a, 1, 2]]
t + [2]  //error immutable "toList()"

//== records merge into new records
def r = record(id: 'a', n: 1)
println([r + record(n: 2), r.subMap(['id']), r.id])
//out [[id:a, n:2], [id:a], a]
r.n = 5  //error immutable

//== a group key acts as its target
def key = groupKey([id: 'a'], 2)
println([key.id, key.size(), key.groupSize, key.getGroupTarget() + [n: 1]])
//out [a, 1, 2, [id:a, n:1]]

//== a method written as a property
'acgt'.size  //error unknown-property "write `size()`"

//== a misspelt method
'acgt'.toUppercase()  //error unknown-method "Did you mean `toUpperCase`?"

//== the wrong arguments
'acgt'.take('2')  //error bad-arguments "take(n: Integer)"

//== a real method that the tables lack is refused, not called a mistake
[1, 2].subsequences()  //error unsupported "`subsequences`"

//== Math.max refuses a whole number beside a decimal
Math.max(1, 5 / 2)  //error ambiguous-call

//== a character does arithmetic with its code
println('I#'.toCharArray().collect { c -> c - 33 })
//out [40, 2]

//== an exception keeps its class and message
try { throw new IllegalStateException('no reads') } catch (e: RuntimeException) { println(e) }
//out java.lang.IllegalStateException: no reads
