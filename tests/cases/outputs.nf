//file make.nf
//| process MAKE {
//|     fair true
//|     input:
//|     val id
//|     output:
//|     tuple val(id), path("${id}.txt"), path('logs/run.log')
//|     script:
//|     "mkdir logs; echo ${id} > ${id}.txt; echo log ${id} > logs/run.log"
//| }

//== files go under results by default, keeping their place within the task's folder
include { MAKE } from './make.nf'
workflow {
    main:
    made = MAKE(channel.of('a'))
    publish:
    samples = made
}
output { samples { } }
//holds results/logs/run.log
//| log a
//out
//out Outputs:
//out
//out   <dir>/results
//out
//out   samples:
//out     - [a, a.txt, logs/run.log]

//== a path closure gives each item its folder
//args -output-format none -o out
include { MAKE } from './make.nf'
workflow {
    main:
    made = MAKE(channel.of('a', 'b'))
    publish:
    samples = made
}
output { samples { path { id, _text, _log -> "by sample/${id}" } } }
//holds out/by sample/a/a.txt
//| a
//holds out/by sample/b/logs/run.log
//| log b

//== publish statements rename files, and leave out the others
include { MAKE } from './make.nf'
workflow {
    main:
    made = MAKE(channel.of('a')).map { id, text, log -> [id: id, text: text, log: log, all: [text]] }
    publish:
    samples = made
}
output {
    samples {
        path { sample ->
            sample.text >> "texts/${sample.id}.out"
            sample.log >> null
        }
    }
}
//holds results/texts/a.out
//| a
//out
//out Outputs:
//out
//out   <dir>/results
//out
//out   samples:
//out     - {id: a, text: texts/a.out, log: null, all: [texts/a.out]}

//== a list of files needs a folder as its target
//differs Nextflow logs "Failed to invoke `workflow.onComplete` event handler" and exits with 0. teachflow fails, with the cause.
include { MAKE } from './make.nf'
workflow {
    main:
    made = MAKE(channel.of('a'))
    publish:
    samples = made
}
output {
    samples {
        path { _id, text, log ->
            [text, log] >> 'both'  //error publish-target "should be a directory (end with a `/`)"
        }
    }
}

//== a CSV index quotes every field and holds the published paths
//args -output-format none
include { MAKE } from './make.nf'
workflow {
    main:
    made = MAKE(channel.of('a', 'b')).map { id, text, _log -> [id: id, text: text, note: null] }
    publish:
    samples = made
}
output {
    samples {
        path 'texts'
        index {
            path 'index/samples.csv'
            header true
        }
    }
}
//holds results/index/samples.csv
//| "id","text","note"
//| "a","<dir>/results/texts/a.txt",""
//| "b","<dir>/results/texts/b.txt",""

//== named columns choose and order a map's fields
//args -output-format none
workflow {
    main:
    rows = channel.of([id: 'a', n: 2, extra: 0])
    publish:
    counts = rows
}
output { counts { index { path 'counts.csv'; header 'n', 'id'; sep ';' } } }
//holds results/counts.csv
//| "n";"id"
//| "2";"a"

//== a header needs maps
//differs Nextflow logs "Failed to invoke `workflow.onComplete` event handler" and exits with 0. teachflow fails, with the cause.
workflow {
    main:
    rows = channel.of(['a', 2])
    publish:
    counts = rows
}
output { counts { index { path 'counts.csv'; header true } } }
//error index-header "Records must be map objects when header=true"

//== JSON and YAML indexes hold a list for a queue and one item for a value
//args -output-format json
workflow {
    main:
    rows = channel.of([id: 'a', n: 2])
    publish:
    queue = rows
    value = rows.first()
}
output {
    queue { index { path 'queue.yaml' } }
    value { index { path 'value.json' } }
}
//holds results/queue.yaml
//| - {id: a, n: 2}
//out {
//out     "queue": "<dir>/results/queue.yaml",
//out     "value": "<dir>/results/value.json"
//out }

//== an index needs a known extension
//differs Nextflow logs "Failed to invoke `workflow.onComplete` event handler" and exits with 0. teachflow fails, with the cause, before the run.
workflow {
    main:
    rows = channel.of(1)
    publish:
    counts = rows
}
output { counts { index { path 'counts.tsv' } } }
//error index-path "Invalid extension 'tsv' for index file 'counts.tsv'"

//== the summary shows plain values, quotes as YAML does, cuts long lists and skips what is disabled
workflow {
    main:
    many = channel.of(1..21)
    publish:
    label = '007'
    totals = channel.value([reads: 12, note: 'a: b'])
    numbers = many
    hidden = many
}
output {
    label { }
    totals { }
    numbers { }
    hidden { enabled false }
}
//out
//out Outputs:
//out
//out   <dir>/results
//out
//out   label: '007'
//out
//out   totals:
//out     reads: 12
//out     note: 'a: b'
//out
//out   numbers:
//out     - 1
//out     - 2
//out     - 3
//out     - 4
//out     - 5
//out     - 6
//out     - 7
//out     - 8
//out     - 9
//out     - 10
//out     - ... (11 more items)

//== a collected file is published
//args -output-format none
workflow {
    main:
    all = channel.of('x').collectFile(name: 'all.txt', newLine: true)
    publish:
    gathered = all
}
output { gathered { path 'sum' } }
//holds results/sum/all.txt
//| x

//== a declared output must be assigned
workflow {
    main:
    rows = channel.of(1)
    publish:
    count = rows
}
output {
    counts { }  //error output-mismatch "Workflow output 'counts' was declared in the output block but not assigned"
}

//== an assigned output must be declared
workflow {
    main:
    rows = channel.of(1)
    publish:
    counts = rows
    extra = rows  //error output-mismatch "'extra' was assigned in the workflow but not declared"
}
output { counts { } }

//== a path may not be absolute
workflow {
    main:
    rows = channel.of(1)
    publish:
    counts = rows
}
output { counts { path '/counts' } }
//error output-path "it must be a relative path"

//== a directive may not be repeated
workflow {
    main:
    rows = channel.of(1)
    publish:
    counts = rows
}
output { counts { path 'a'; path 'b' } }
//error repeated-directive "Publish option `path` cannot be defined more than once"

//== enabled does not take command-line text
//differs Both fail. Nextflow names a class of its own.
//args --save false
workflow {
    main:
    rows = channel.of(1)
    publish:
    counts = rows
}
output { counts { enabled params.save } }
//error bad-directive "`enabled` takes true or false, but received: false [String]"

//== the output block follows the entry workflow
output { counts { } }  //error block-order "must be defined after the entry workflow"
workflow {
    main:
    rows = channel.of(1)
    publish:
    counts = rows
}
