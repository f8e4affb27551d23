//file tools.nf
//| process SHOW {
//|     label 'small'
//|     queue 'own'
//|     output:
//|     val said
//|     exec:
//|     said = "${task.queue} ${task.penv} ${task.ext}"
//| }
//| workflow INNER {
//|     main:
//|     SHOW().view()
//| }

//== the process scope is below a process's own directives
//file nextflow.config
//| process { queue = 'config'; penv = 'config' }
include { SHOW } from './tools.nf'
workflow { SHOW().view() }
//out own config [:]

//== a name outranks a label, which outranks the process, whatever their order
//file nextflow.config
//| process {
//|     withName: SHOW { penv = 'name' }
//|     withLabel: small { queue = 'label'; penv = 'label' }
//| }
include { SHOW } from './tools.nf'
workflow { SHOW().view() }
//out label name [:]

//== an alias outranks the defined name, and the qualified name outranks both
//file nextflow.config
//| process {
//|     withName: 'INNER:SHOW' { queue = 'qualified' }
//|     withName: OTHER { queue = 'alias' }
//|     withName: SHOW { queue = 'defined'; penv = 'defined' }
//| }
include { SHOW as OTHER; INNER } from './tools.nf'
workflow {
    OTHER().view()
    INNER()
}
//unordered
//out alias defined [:]
//out qualified defined [:]

//== selectors are whole-name patterns, and can be negated
//file nextflow.config
//| process {
//|     withName: 'SH.*|ALIGN' { queue = 'pattern' }
//|     withName: 'SHO' { queue = 'part' }
//|     withLabel: '!big' { penv = 'not big' }
//|     withLabel: '!small' { penv = 'not small' }
//| }
include { SHOW } from './tools.nf'
workflow { SHOW().view() }
//out pattern not big [:]
//warn There's no process matching config selector: SHO -- Did you mean: SHOW?

//== ext is merged key by key
//file nextflow.config
//| process {
//|     ext.a = 'scope'
//|     ext.b = 'scope'
//|     withLabel: small { ext.b = 'label'; ext.c = 'label' }
//|     withName: SHOW { ext { c = 'name' } }
//| }
process SHOW {
    label 'small'
    exec:
    println([task.ext.a, task.ext.b, task.ext.c])
}
workflow { SHOW() }
//out [scope, label, name]

//== a closure sees the task, its inputs and the script's params
//file nextflow.config
//| process.ext.args = { "${sample} ${task.attempt} ${params.depth}" }
params.depth = 30
process SHOW {
    input:
    val sample
    exec:
    println(task.ext.args)
}
workflow { SHOW('liver') }
//out liver 1 30

//== flags outrank files
//file nextflow.config
//| process.penv = 'file'
//args -process.penv flag
include { SHOW } from './tools.nf'
workflow { SHOW().view() }
//out own flag [:]

//== the standard profile applies only when none is chosen
//file nextflow.config
//| profiles {
//|     standard { params.a = 'standard' }
//|     big { params.b = 'big' }
//| }
println("${params} ${workflow.profile}")
//out [a:standard] standard

//== profiles apply in the order given
//file nextflow.config
//| profiles {
//|     standard { params.a = 'standard' }
//|     big { params.b = 'big' }
//|     tiny { params.b = 'tiny' }
//| }
//args -profile tiny,big
println("${params} ${workflow.profile}")
//out [b:big] tiny,big

//== an unknown profile is fatal
//file nextflow.config
//| profiles { cluster { process.cpus = 2 } }
//args -profile clustr
println(1)
//error unknown-profile "Did you mean `cluster`?"

//== an include is found beside the file that names it, and sees the params so far
//file nextflow.config
//| params.site = 'lab'
//| includeConfig "conf/${params.site}.config"
//| params.last = params.deep + '!'
//file conf/lab.config
//| includeConfig 'deep.config'
//file conf/deep.config
//| params.deep = "${params.site} deep"
println(params.last)
//out lab deep!

//== a missing include is named
//differs Both fail. Nextflow says "Invalid include source" for a literal path; teachflow uses its words for a computed one.
//file nextflow.config
//| includeConfig 'absent.config'
println(1)
//error config-missing "Config file does not exist"

//== an include cycle is named
//differs Both fail. Nextflow overflows its stack.
//file nextflow.config
//| includeConfig 'other.config'
//file other.config
//| includeConfig 'nextflow.config'
println(1)
//error config-cycle "includes itself"

//== -c adds to nextflow.config, merging maps
//file nextflow.config
//| params.align = [mode: 'local', seed: 1]
//file extra.config
//| params.align = [seed: 2]
//args -c extra.config
println("${params.align} ${workflow.configFiles*.name}")
//out [mode:local, seed:2] [nextflow.config, extra.config]

//== -C replaces nextflow.config
//file nextflow.config
//| params.a = 1
//file only.config
//| params.b = 2
//args -C only.config
println(params)
//out [b:2]

//== a config file sees a flag with the type of its default, and the script sees the text
//file nextflow.config
//| params.lanes = 1
//| params.twice = params.lanes * 2
//args --lanes 3
println([params.twice, params.lanes * 2])
//out [6, 33]

//== workDir and outputDir come from the config, unless flags give them
//file nextflow.config
//| workDir = 'scratch'
//| outputDir = 'out'
//args -output-dir final
println("${workDir} ${workflow.outputDir}")
//out <dir>/scratch <dir>/final

//== the env scope reaches tasks
//file nextflow.config
//| env.SITE = 'lab 4'
process SAY {
    output:
    stdout
    script:
    'printf "$SITE"'
}
workflow { SAY().view() }
//out lab 4

//== an unknown option warns
//file nextflow.config
//| process.cpu = 2
println(1)
//out 1
//warn Unrecognized config option 'process.cpu'

//== a scope cannot take a value
//differs Both fail. Nextflow prints its whole configuration.
//file nextflow.config
//| process = 2
println(1)
//error config-scope "`process` is a config scope"

//== a selector belongs in the process scope
//file nextflow.config
//| params { withName: SHOW { cpus = 2 } }
println(1)
//error config-selector "only allowed in the `process` scope"

//== a container is inert until an engine is enabled
//file nextflow.config
//| process.container = 'debian:12'
//| docker.runOptions = '--rm'
include { SHOW } from './tools.nf'
workflow { SHOW() }
//tasks 1

//== an engine that teachflow lacks is refused by name
//file nextflow.config
//| shifter.enabled = true
println(1)
//error unsupported "`shifter.enabled = true`"

//== a flag turns the engine off again
//file nextflow.config
//| conda.enabled = true
//args -without-conda
println(1)
//out 1

//== a remote work folder is refused by name
//file nextflow.config
//| workDir = 's3://bucket/work'
println(1)
//error unsupported "remote files"

//== secrets are refused on use
println(secrets.TOKEN)  //error unsupported "secrets.TOKEN"

//== a version that the manifest insists on is fatal
//file nextflow.config
//| manifest.nextflowVersion = '!>=99.01'
println(1)
//error nextflow-version "does not match version required by pipeline: >=99.01"

//== the manifest and Nextflow's version can be read
//file nextflow.config
//| manifest { name = 'zipf'; nextflowVersion = '>=25.10' }
println([workflow.manifest.name, workflow.manifest.version, nextflow.version.matches('>=26.04')])
//out [zipf, null, true]

//== handlers run after the flow, the config's first
//file nextflow.config
//| workflow.onComplete = { println("config: ${workflow.success} ${params.who}") }
params.who = 'Ada'
workflow {
    channel.of('item').view()
    workflow.onComplete = { println("script: ${workflow.exitStatus} ${workflow.complete >= workflow.start}") }
    workflow.onError { println('never') }
}
//out item
//out config: true Ada
//out script: 0 true

//== handlers learn of a failed task
process FAIL {
    script:
    'echo no reads >&2; exit 3'
}
workflow {
    main:
    FAIL()
    onComplete:
    println("complete: ${workflow.success} ${workflow.stats.failedCount}")
    onError:
    println("error: ${workflow.exitStatus} ${workflow.errorMessage}")
}
//out error: 3 no reads
//out complete: false 1
//error task-failed

//== stubRun can be configured, but runName cannot
//file nextflow.config
//| stubRun = true
//| runName = 'dry_run'
process SAY {
    output:
    stdout

    script:
    'printf real'

    stub:
    'printf stub'
}
workflow { SAY().view { said -> "${said} ${workflow.runName == 'dry_run'}" } }
//out stub false

//== preview cannot be configured
//file nextflow.config
//| preview = true
workflow {
    println('wired')
    channel.of('flowed').view()
}
//out wired
//out flowed

//== libDir is refused
//file nextflow.config
//| libDir = 'jars'
workflow { println(1) }
//error unsupported "`libDir`"

//== a rate limit on local tasks is warned of
//file nextflow.config
//| executor.submitRateLimit = '1/1s'
process IDLE {
    script:
    'true'
}
workflow { IDLE() }
//warn submitRateLimit

//== a param's default can name an environment variable
//file nextflow.config
//| env.PLATE = 'p7'
params.where = "${PLATE}:${PATH == env('PATH')}"
workflow { println(params.where) }
//out p7:true

//== a handler given without = sees no params
params.who = 'Ada'
workflow {
    word = 'done'
    workflow.onComplete { println("${word} ${params} ${workflow}") }
}
//out done null null

//== a configuration may name a parameter with a lone underscore
//file nextflow.config
//| params.n = [1].collect { _ -> 2 }
println(params.n)
//out [2]

//== a shell of several lines starts each script
//file nextflow.config
//| process.shell = 'bash\n\nset -C # no clobber\n'
process A {
    output:
    stdout

    script:
    'shopt -qo noclobber && printf on'
}
workflow { A().view() }
//out on
//warn cannot contain new-line characters
