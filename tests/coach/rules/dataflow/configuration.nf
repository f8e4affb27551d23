//== a param is built from one that another file changes
//file nextflow.config
//| params.site = 'pond'
//| params.folder = "data/${params.site}"
//file lake.config
//| params.site = 'lake'
workflow { println params.folder }
//args -c lake.config
//note config-order does not see lake.config:1

//== publishDir reads a param that a profile sets later
//file nextflow.config
//| process.publishDir = [path: params.outdir, mode: 'copy']
//| profiles { dev { params.outdir = 'results' } }
process CARD {
    output:
    path 'card.txt'
    script:
    'touch card.txt'
}
workflow { CARD().view { card -> card.name } }
//args -profile dev
//note config-order (profile dev)
//out card.txt

//== a directive in an included file reads a default of the script
//file nextflow.config
//| includeConfig 'say.config'
//file say.config
//| process.ext.args = "-n ${params.lines}"
params.lines = 3
process SAY {
    output:
    val task.ext.args
    script:
    'true'
}
workflow { SAY().view() }
//note config-order does not see main.nf:1
//out -n 3

//== a flag is seen by every line
//file nextflow.config
//| params.folder = "data/${params.site}"
//| params.site = 'pond'
workflow { println params.folder }
//args --site lake
//quiet config-order
//out data/lake

//== the value would be the same, or is replaced too
//file nextflow.config
//| params.folder = params.site ?: 'pond'
//| params.label = "at ${params.site}"
//| params.site = 'pond'
//| params.label = 'here'
workflow { println params.folder }
//quiet config-order
