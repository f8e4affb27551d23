//== a number from the command line, with a default that is no literal
params.size = 1 + 1
workflow { println(params.size * 2) }
//args --size 3
//note string-param not a number
//out 6

//== a switch with no default
println(params.loud ? 'LOUD' : 'quiet')
//args --loud false
//note string-param
//out quiet

//== true is compared with true
params.loud = false
params.name = 'a'
workflow { println(params.loud == true ? 'LOUD' : params.name) }
//args --loud
//note string-param name: String = 'a'
//out LOUD

//== a number for an operator
params.first = 1
workflow { channel.of('a', 'b', 'c').take(params.first).view() }
//args --first 2
//note string-param
//out a
//out b

//== a default in the config, and a range
channel.of(1..params.last).count().view()
//file nextflow.config
//| params.last = 1
//args --last 3
//note string-param
//out 3

//== text that is printed, converted, or true anyway
include { SAY } from './steps'
params.size = 1
params.loud = false
workflow {
    println("${params.size} ${params.size.toInteger() + 1} ${params.loud ? 'LOUD' : ''}")
    SAY(params.size)
}
//args --size 3 --loud
//quiet string-param

//== a param is set below the include
include { season } from './season'
params.season = 'spring'
workflow { println(season()) }
//file season.nf
//| def season() { "${params.season}" }
//note undefined-param above its `include`
//out spring

//== a param that nothing gives
channel.fromPath(params.input).view()
//note undefined-param `--input VALUE`

//== an optional param
println(params.extra ?: 'none')
//quiet undefined-param

//== a misspelt param on the command line
params.input = 'a'
workflow { println(params.input) }
//args --inptu b
//note unused-param `--input`

//== a param of one's own called profile
println(params.profile)
//args --profile a
//quiet unused-param

//== the shell expanded a pattern
channel.fromPath(params.docs).view()
//args --docs data/a.txt data/b.txt
//note shell-glob --docs 'data/*.txt'

//== a script that reads its arguments
println([params.docs, args])
//args --docs data/a.txt data/b.txt
//quiet shell-glob

//== a value that starts with dashes
params.opts = ''
workflow { println(params.opts) }
//args --opts --fast
//note unused-param --opts=--fast

//== only a profile that was not chosen sets the param
//file nextflow.config
//| profiles { test { params { site = 'pond' } } }
workflow { println "at ${params.site}" }
//note undefined-param Pass `-profile test`
