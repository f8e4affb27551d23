//file a.txt
//| alpha
//file b.txt
//| beta
//file other/a.txt
//| another

//== the paths in a record are staged, and are real paths again in the outputs
nextflow.enable.types = true
record Sample {
    id: String
    reads: Path
    notes: Path?
}
process P {
    input:
    sample: Sample
    output:
    sample + record(upper: file("${sample.id}.up"))
    script:
    "tr a-z A-Z < ${sample.reads} > ${sample.id}.up"
}
workflow {
    P(record(id: 's1', reads: file('a.txt'))).view { r -> "${r.reads} ${r.upper.text.trim()}" }
}
//out <dir>/a.txt ALPHA

//== tuples and records are taken apart, and a list of paths is a plain list
nextflow.enable.types = true
process P {
    input:
    tuple(id: String, texts: List<Path>)
    record(n: Integer)
    output:
    stdout()
    script:
    "echo -n '${id} ${n} ${texts}' \$(cat ${texts.join(' ')})"
}
workflow { P(tuple('s', [file('a.txt'), file('b.txt')]), record(n: 2, more: 3)).view() }
//out s 2 [a.txt, b.txt] alpha beta

//== the stage section
nextflow.enable.types = true
process P {
    input:
    texts: List<Path>
    absent: Path?
    word: String
    stage:
    stageAs texts, 'in/*.txt'
    stageAs absent, 'absent.txt'
    env 'WORD', word
    stdin "${word}!"
    output:
    stdout()
    script:
    "echo -n ${texts.join(' ')} \$WORD \$(cat -) \$(ls)"
}
workflow { P([file('a.txt'), file('other/a.txt')], null, 'hi').view() }
//out in/1.txt in/2.txt hi hi! in

//== named outputs, and a topic
nextflow.enable.types = true
process P {
    output:
    all = files('*.txt')
    none = file('*.csv', optional: true)
    size = env('SIZE').toInteger()
    topic:
    tuple('tool', eval('echo 1.2')) >> 'versions'
    script:
    'touch x.txt y.txt; SIZE=4'
}
workflow {
    def result = P()
    result.all.view { found -> found*.name.toSorted() }
    result.none.view()
    result.size.view { n -> n + 1 }
    channel.topic('versions').view()
}
//unordered
//out [x.txt, y.txt]
//out null
//out 5
//out [tool, 1.2]

//== file wants just one match
nextflow.enable.types = true
process P {
    output:
    file('*.txt')  //error arity "yielded 2 files but expected only one"
    script:
    'touch x.txt y.txt'
}
workflow { P() }

//== null needs a question mark
nextflow.enable.types = true
process P {
    input:
    id: String  //error null-input "append `?` to the type annotation"
    script:
    'true'
}
workflow { P(null) }

//== a tuple of the wrong length
nextflow.enable.types = true
process P {
    input:
    tuple(id: String, n: Integer)  //error tuple-shape "expected a tuple with 2 elements but received 3"
    script:
    'true'
}
workflow { P(channel.of(tuple('a', 1, 2))) }

//== a map is not a record
nextflow.enable.types = true
process P {
    input:
    record(id: String)  //error record-shape "expected a record but received: [id:a]"
    script:
    'true'
}
workflow { P(channel.of([id: 'a'])) }

//== the wrong type only warns
nextflow.enable.types = true
process P {
    input:
    n: Integer
    script:
    'true'
}
workflow { P(channel.of('1')) }
//warn invalid argument type at index 0 -- expected a Integer but got a String

//== of two files with one name the last wins, with a warning
nextflow.enable.types = true
process P {
    debug true
    input:
    first: Path
    second: Path
    script:
    "cat ${first}"
}
workflow { P(file('a.txt'), file('other/a.txt')) }
//out another
//warn two input files are staged as `a.txt`

//== publishDir may name an input
nextflow.enable.types = true
process P {
    publishDir "results/${id}"
    input:
    id: String
    output:
    file('out.txt')
    script:
    "echo ${id} > out.txt"
}
workflow { P('s1') }
//holds results/s1/out.txt
//| s1
