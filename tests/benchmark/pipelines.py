"""The work that is timed. Each function gives the files of a launch folder."""

SHOUT = """
process shout {
    input:
    val word

    output:
    path "${word}.txt"

    script:
    "echo ${word} > ${word}.txt"
}
"""
ROWS = """
channel.fromPath('rows.csv')
    .splitCsv(header: true)
    .map { row -> tuple(row.sample, row.depth.toInteger()) }
    .filter { _sample, depth -> depth > 20 }
    .groupTuple()
    .count()
    .view()
"""
READS = """
channel.fromPath('reads.fq')
    .splitFastq(record: true)
    .map { read -> read.readString.count('G') }
    .sum()
    .view()
"""
MODULE = '''
process STEP_# {
    tag "${meta.id}"
    label 'small'

    input:
    tuple val(meta), path(reads)

    output:
    tuple val(meta), path('*.step#.txt'), emit: reads
    tuple val(meta), path('*.log'), emit: log, optional: true
    tuple val("${task.process}"), val('tool#'), val('1.0'), topic: versions

    when:
    task.ext.when == null || task.ext.when

    script:
    def args = task.ext.args ?: ''
    def prefix = task.ext.prefix ?: "${meta.id}"
    def inputs = [reads].flatten().collect { read -> "--in ${read}" }.join(' ')
    def layout = meta.single_end ? '--single' : '--paired'
    if ("${reads}" == "${prefix}.step#.txt") {
        error("Input and output have the same name: ${reads}")
    }
    """
    tool# ${args} ${layout} --threads ${task.cpus} ${inputs} > ${prefix}.step#.txt 2> ${prefix}.log
    """

    stub:
    def prefix = task.ext.prefix ?: "${meta.id}"
    """
    touch ${prefix}.step#.txt ${prefix}.log
    """
}
'''
SETTINGS = """
process {
    withName: 'STEP_#' {
        ext.args = { meta.single_end ? '--fast' : "--careful --name ${meta.id}" }
        publishDir = [path: { "results/step#" }, mode: 'copy', saveAs: { it.endsWith('.log') ? it : null }]
    }
}
"""


def tasks(count):
    return {"main.nf": f"{SHOUT}\nworkflow {{ shout(channel.of(1..{count})).count().view() }}"}


def rows(count):
    lines = (f"s{n % 1000},gene{n},{n * 7 % 101},L{n % 4}\n" for n in range(count))
    return {"main.nf": f"workflow {{{ROWS}}}", "rows.csv": "sample,gene,depth,lane\n" + "".join(lines)}


def reads(count):
    records = (f"@read{n}\n{'ACGT' * 20}{'G' * (n % 9)}\n+\n{'I' * (80 + n % 9)}\n" for n in range(count))
    return {"main.nf": f"workflow {{{READS}}}", "reads.fq": "".join(records)}


def modules(count):
    """Laid out and written as nf-core's are. One sample passes through every module."""
    numbers = list(map(str, range(count)))
    includes = "".join(f"include {{ STEP_{n} }} from './modules/step{n}'\n" for n in numbers)
    steps = "".join(
        f"    ch = STEP_{n}(ch).reads.map {{ meta, f -> [meta + [step: {n}], f] }}\n" for n in numbers
    )
    start = "    def ch = channel.of([[id: 'a', single_end: false], file('reads.txt')])\n"
    end = "    channel.topic('versions').count().view()\n"
    return {
        "main.nf": f"{includes}\nworkflow {{\n{start}{steps}{end}}}\n",
        "nextflow.config": "".join(SETTINGS.replace("#", n) for n in numbers),
        "reads.txt": "",
        **{f"modules/step{n}/main.nf": MODULE.replace("#", n) for n in numbers},
    }
