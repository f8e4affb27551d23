//== constants and functions
println([True, None, len('abc'), str(1 + 2), int('4'), sorted([2, 1]), list(range(2))])
//note python-habit `True`
//out [true, null, 3, 3, 4, [1, 2], [0, 1]]

//== methods
println(' Ab'.lower().lstrip().startswith('a'))
println([a: 1].keys())
//note python-habit toLowerCase
//out true
//out [a]

//== append
def seen = []
seen.append(1)
println(seen)
//note python-habit `.add()`
//out [1]

//== join the other way round
println('-'.join(['a', 'b']))
//note python-habit
//out a-b

//== print with several values
println('a', 1)
//note python-habit
//out a 1

//== comments, and a script's own
# a comment
process SHOW {
    debug true  # another
    script:
    """
    echo a # bash's
    """
}
workflow { SHOW() }
//note python-habit (2 times)
//out a

//== blocks with colons
for n in range(1, 4):
    if n == 1 and not n > 2:
        println('one')
    elif n in [2] or False:
        println('two')
    else:
        println(f'{n} is {{more}}')
//note python-habit
//out one
//out two
//out 3 is {more}

//== a function with a colon
def twice(n):
    return n * 2

workflow { println(twice(2)) }
//note python-habit
//out 4

//== dictionaries, slices and comprehensions
def meta = {'id': 'abc'}
println([meta.id[1:], meta.id[:2], [n * 2 for n in [1, 2, 3] if n > 1]])
//note python-habit
//out [bc, ab, [4, 6]]

//== an f-string as an argument
def n = 2.5
println f"{n:.2f}"
//note python-habit
//out 2.50

//== functions of one's own with Python's names
def len(word) { word.size() }
workflow { println(len('ab') + missing) }
//quiet python-habit
//error undefined-name

//== a conditional expression
def n = 2
println('many' if n > 1 else 'one')
//note python-habit
//out many

//== a chained comparison
channel.of(7, 9).filter { ph -> 6.5 <= ph <= 8 }.view()
//note python-habit 6.5 <= ph && ph <= 8
//out 7

//== sum as a function
channel.of([1, 2]).view { sizes -> sum(sizes) }
//note python-habit sizes.sum()
//out 3
