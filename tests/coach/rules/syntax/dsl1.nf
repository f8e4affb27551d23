//== a whole pipeline, with tuples, forks, globals and several outputs
#!/usr/bin/env nextflow
nextflow.enable.dsl = 1
params.docs = 'data/*.txt'
mark = '!'

// Each file, with its name.
Channel
    .frompath(params.docs)
    .map { doc -> [doc.baseName, doc] }
    .into { for_count; for_names }

process COUNT {
    echo false

    input:
    set id, file(doc) from for_count
    each n from 1, 2

    output:
    set val(id), file('n.txt') into counts, spare
    file 'x.log' optional true into logs

    """
    echo ${id}${n}${mark} > n.txt
    """
}

process GATHER {
    input:
    file 'n?.txt' from counts.map { it[1] }.collect()

    output:
    stdout result

    script:
    "sort n*.txt"
}

result.println()
for_names.count().println()
//note dsl1 COUNT(for_count, channel.of(1, 2), mark)
//out a1!
//out a2!
//out b1!
//out b2!
//out 2

//== a process that was meant to start by itself
params.word = 'a'
println "starting"
process SHOW {
    debug true
    script:
    "echo ${params.word} $PWD > /dev/null; echo ${params.word}"
}
//note dsl1 SHOW()
//out starting
//out a

//== a list variable feeds a process
sizes = [1, 2]
process SHOW {
    debug true
    input:
    val size from sizes
    script:
    "echo ${size}"
}
//note dsl1 channel.fromList(sizes)
//out 1
//out 2

//== from is left over in a script that has a workflow
process SHOW {
    input:
    val word from words
    output:
    stdout
    script:
    "echo ${word}"
}
workflow { SHOW(channel.of('a')).view() }
//note dsl1
//out a

//== the into operator
channel.of(1).into { left; right }
left.mix(right).view()
//note dsl1 `into` is DSL1
//out 1
//out 1

//== the println operator
channel.of(1).println()
//note dsl1
//out 1

//== old forms that still run
Channel.from(1, 2).set { numbers }
numbers.view()
//quiet dsl1
