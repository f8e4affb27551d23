//== a strategy in the configuration counts further than maxRetries
//file nextflow.config
//| process.errorStrategy = { task.attempt < 3 ? 'retry' : 'ignore' }
process FLAKY {
    output:
    val task.attempt
    script:
    "exit ${task.attempt < 3 ? 9 : 0}"
}
workflow { FLAKY().view() }
//note retry-limit it is 1 unless you set it
//out 3

//== maxRetries comes from a flag
process FLAKY {
    errorStrategy { task.attempt <= 3 ? 'retry' : 'ignore' }
    script:
    'exit 9'
}
workflow { FLAKY() }
//args -process.maxRetries=2
//note retry-limit from -process.maxRetries

//== the strategy gives up first
process FLAKY {
    errorStrategy { task.attempt <= 1 ? 'retry' : 'ignore' }
    script:
    "exit ${task.attempt == 1 ? 9 : 0}"
}
workflow { FLAKY() }
//quiet retry-limit

//== a script reads task.workDir
process WHERE {
    output:
    stdout
    script:
    "ls -d ${task.workDir} > /dev/null && echo there"
}
workflow { WHERE().view() }
//note task-property `task.workDir` is `null`
//out there

//== exec reads task.workDir
process WHERE {
    exec:
    task.workDir.resolve('memo.txt').text = 'here'
}
workflow { WHERE() }
//quiet task-property

//== a full name misses an alias
//file say.nf
//| process SAY {
//|     script:
//|     "echo ${task.ext.word}"
//| }
//file nextflow.config
//| process { withName: 'INNER:SAY' { ext.word = 'hi' } }
include { SAY; SAY as SHOUT } from './say'
workflow INNER {
    SAY()
    SHOUT()
}
workflow { INNER() }
//note setting-missed must end in the alias, `SHOUT`

//== a full name misses the only call, which is by an alias
//file say.nf
//| process SAY {
//|     script:
//|     "echo ${task.ext.word ?: ''}"
//| }
//file nextflow.config
//| process { withName: '.*:SAY' { ext.word = 'hi' } }
include { SAY as SHOUT } from './say'
workflow INNER { SHOUT() }
workflow { INNER() }
//note setting-missed `ext.word` did not reach `INNER:SHOUT`

//== a full name picks one of two calls, and the other has a default
//file say.nf
//| process SAY {
//|     script:
//|     "echo ${task.ext.word ?: ''}"
//| }
//file nextflow.config
//| process { withName: 'INNER:SAY' { ext.word = 'hi' } }
include { SAY; SAY as SHOUT } from './say'
workflow INNER {
    SAY()
    SHOUT()
}
workflow { INNER() }
//quiet setting-missed

//== ext is set under another spelling
process SAY {
    ext prefx: 'hi'
    script:
    "echo ${task.ext.prefix}"
}
workflow { SAY() }
//note setting-missed It has `ext.prefx`, from main.nf:2

//== a label and its selector are spelt differently
//file nextflow.config
//| process { withLabel: big_memory { memory = '1 MB' } }
process SAY {
    label 'big_memroy'
    script:
    'true'
}
workflow { SAY() }
//note setting-missed (withLabel:big_memory)
