//== a default holds when nothing else is given
params.lanes = 2
workflow { println(params.lanes + 1) }
//out 3

//== untyped command-line values are strings
//args --lanes 4 --trim false --fast
params.lanes = 2
params.trim = true
workflow {
    println(params.lanes + 1)
    println(params.trim ? 'trimmed' : 'whole')
    println(params.fast instanceof String)
}
//out 41
//out trimmed
//out true

//== dashes become camel case, dots nest, and a negative number is a value
//args --min-read-length 50 --align.mode local --shift -3 --note=a=b
println(params)
//out [minReadLength:50, align:[mode:local], shift:-3, note:a=b]

//== a nested flag replaces a plain one of the same name
//args --align fast --align.mode local
println(params.align)
//out [mode:local]
//warn Command line parameter --align is overwritten by --align.mode

//== the first assignment wins
params.genome = 'mouse'
params.genome = 'rat'
workflow { println(params.genome) }
//out mouse
//warn `params.genome` is defined multiple times

//== an assignment inside a workflow cannot change a param
//args --genome yeast
workflow {
    params.genome = 'rat'
    println(params.genome)
}
//out yeast

//== a default may use an earlier param
//args --root /data
params.root = '.'
params.reads = "${params.root}/reads"
workflow { println(params.reads) }
//out /data/reads

//== an undefined param is null, with a warning
println(params.genom)
//out null
//warn Access to undefined parameter `genom`

//== strict mode makes an undefined param fatal
nextflow.enable.strict = true
workflow { println(params.genom) }
//error undefined-param "Access to undefined parameter `genom`"

//== params is a map
params.a = 1
params.b = 2
workflow {
    println(params.containsKey('c'))
    println(params.findAll { name, value -> value > 1 })
    println(params + [a: 9])
    println(params['a'])
}
//out false
//out [b:2]
//out [a:9, b:2]
//out 1

//== rising precedence: script, config, params file, command line
//file nextflow.config
//| params { b = 'config'; c = 'config'; d = 'config' }
//file given.json
//| {"c": "file", "d": "file"}
//args --d flag -params-file given.json
params.a = 'script'
params.b = 'script'
params.c = 'script'
params.d = 'script'
workflow { println([params.a, params.b, params.c, params.d]) }
//out [script, config, file, flag]

//== a params file keeps its types and may name the project's folder
//file given.yaml
//| lanes: 4
//| trim: false
//| read-names: [a, b]
//| sheet: ${projectDir}/sheet.csv
//args -params-file given.yaml
println([params.lanes + 1, params.trim ? 'yes' : 'no', params.readNames.size(), params.sheet])
//out [5, no, 2, <dir>/sheet.csv]

//== a params file must exist
//args -params-file absent.json
println(1)
//error params-file "Specified params file does not exist"

//== a broken params file says where
//differs Nextflow's JSON reader lets a trailing comma pass.
//file given.json
//| {"lanes": 4,}
//args -params-file given.json
println(1)
//error params-file "line 1 column 1"

//== a params file must hold a map
//file given.yml
//| - 1
//args -params-file given.yml
println(1)
//error params-file "must hold a map"

//== a module sees the params set before its include, and keeps its own defaults
//file tools.nf
//| params.early = 'module'
//| params.own = 'module'
//| def seen() { [params.early, params.own, params.late] }
params.early = 'main'
include { seen } from './tools.nf'
params.late = 'main'
workflow {
    println(seen())
    println(params.containsKey('own'))
}
//out [main, module, null]
//out false

//== a params block reaches every module
//file tools.nf
//| def seen() { params.lanes }
include { seen } from './tools.nf'
params { lanes: Integer = 2 }
workflow { println(seen()) }
//out 2

//== a params block converts command-line text
//file sheet.csv
//| id
//args --lanes 4 --trim FALSE --cut 0.5 --whole 3 --wait 90s --room 2GB --sheet sheet.csv --label 007
params {
    lanes: Integer
    trim: Boolean = true
    cut: Float
    whole: Float
    wait: Duration
    room: MemoryUnit
    sheet: Path
    label: String
}
workflow {
    println([params.lanes + 1, !params.trim, params.cut, params.whole, params.wait, params.room, params.label])
    println("${params.sheet} ${params.sheet.text.trim()}")
}
//out [5, true, 0.5, 3, 1m 30s, 2 GB, 007]
//out sheet.csv id

//== a Boolean defaults to false and a nullable type to null
params {
    trim: Boolean
    adapter: String?
}
workflow { println([params.trim, params.adapter]) }
//out [false, null]

//== a param with no default is required
params {
    sheet: String  //error required-param "Parameter `sheet` is required but was not specified on the command line, params file, or config"
}
workflow { println(1) }

//== an undeclared flag is fatal, with a suggestion
//args --lane 4
params { lanes: Integer = 2 }
workflow { println(1) }
//error undeclared-param "Did you mean `lanes`?"

//== a flag that only the config declares is allowed
//file nextflow.config
//| params.queue = 'short'
//args --queue long
params { lanes: Integer = 2 }
workflow { println(params.queue) }
//out long

//== text that is not of the type is fatal
//args --lanes four
params { lanes: Integer = 2 }
workflow { println(1) }
//error param-type "Parameter `lanes` with type Integer cannot be assigned to four [String]"

//== text from the config is not converted
//file nextflow.config
//| params.lanes = '4'
params { lanes: Integer = 2 }
workflow { println(1) }
//error param-type "cannot be assigned to 4 [String]"

//== a list is not made by splitting at commas
//args --names a,b
params { names: List<String> = [] }
workflow { println(1) }
//error param-type "with type List<String> cannot be assigned to a,b [String]"

//== a Path must exist, so a glob needs a String
params { reads: Path = 'data/*.fq' }
workflow { println(1) }
//error param-file-missing "declare the param as `String`"

//== maps from a params file become records with paths
//file a.fq
//| ACGT
//file given.json
//| {"samples": [{"id": "a", "reads": "a.fq"}]}
//args -params-file given.json
params { samples: List<Sample> }
record Sample {
    id: String
    reads: Path
    note: String?
}
workflow { println(params.samples.collect { s -> "${s.id} ${s.reads.text.trim()} ${s instanceof Sample}" }) }
//out [a ACGT true]

//== a record that lacks a field is fatal
//file given.json
//| {"samples": [{"id": "a"}]}
//args -params-file given.json
params { samples: List<Sample> }
record Sample {
    id: String
    reads: Path
}
workflow { println(1) }
//error param-type "is missing field 'reads' required by record type 'Sample'"

//== the params block comes before the entry workflow
workflow { println(params.n) }
params { n: Integer = 2 }  //error block-order "must be defined before the entry workflow"

//== an exponent in a YAML params file is a number
//file given.yml
//| cutoff: 1e-5
//args -params-file given.yml
println(params.cutoff)
//out 1.0E-5
