//== the first of one file is a folder's name
process CHOP {
    output:
    tuple val('k'), path('bit_*')
    script:
    'touch bit_1'
}
workflow { CHOP().view { _key, found -> found[0].name } }
//note one-or-many picks a folder name
//out bit_1

//== a loop over one file
process CHOP {
    output:
    path 'bit_*'
    script:
    'touch bit_1'
}
workflow { CHOP().view { bits -> bits.collect { bit -> bit.name } } }
//note one-or-many
//out [bit_1]

//== a collected input with one file
process COUNT {
    input:
    path docs
    output:
    stdout
    script:
    "echo ${docs.size()}"
}
workflow { COUNT(channel.fromPath('data/a*').collect()).view() }
//note one-or-many `docs` is the single file `a.txt`
//out 1

//== lint sees the risk before it bites
process CHOP {
    output:
    path 'bit_*', emit: bits
    script:
    'touch bit_1 bit_2'
}
workflow {
    CHOP()
    CHOP.out.bits.view { bits -> bits.size() }
}
//lint
//note one-or-many only when several files match
//out 2

//== a size that is meant in bytes
process CHOP {
    output:
    path 'bit_*'
    script:
    'echo a > bit_1'
}
workflow {
    CHOP().filter { it.size() > 0 }.view { bit -> bit.size() }
    channel.fromPath('data/*').view { it.size() }
}
//quiet one-or-many

//== a file added to a list in a closure
channel.of(file('data/a.txt')).view { doc -> (['k'] + doc).size() }
//note path-spread
//out 2

//== a list of files added to a list
println((['k'] + files('data/*')).size())
//quiet path-spread

//== a filter by ending lets nothing through
channel.fromPath('data/a*').filter { doc -> doc.endsWith('.txt') }.view { doc -> doc.name }
//note path-ends-with
//out a.txt

//== a path that ends with a whole name
println(file('data/a.txt').endsWith('a.txt'))
//quiet path-ends-with

//== a script expects a second file
process BOTH {
    input:
    path reads
    script:
    "echo ${reads[0]} ${reads[1]}"
}
workflow { BOTH(file('data/a.txt')) }
//note one-or-many `reads[1]` is `null`
