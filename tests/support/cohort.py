"""A tumour and normal pipeline whose items have the size that real ones have."""

from support.running import run_script

SCRIPT = """
params.by_arrival = false

process ALIGN {
    tag meta.id

    input:
    tuple val(meta), path(reads)

    output:
    tuple val(meta), path('*.bam')

    script:
    "cat ${reads} > ${meta.id}.bam"
}

process CALL_VARIANTS {
    tag donor

    input:
    tuple val(donor), val(t_meta), path(tumour), val(n_meta), path(normal)

    output:
    tuple val(donor), path('*.vcf')

    script:
    "cat ${normal} ${tumour} > ${donor}.vcf"
}

workflow {
    main:
    samples = channel.fromPath('sheet.csv').splitCsv(header: true).map { row ->
        [row - row.subMap('read_1', 'read_2'), [file(row.read_1), file(row.read_2)]]
    }
    keyed = ALIGN(samples).map { meta, bam -> [meta.donor, meta, bam] }
    tissue = keyed.branch { donor, meta, bam ->
        tumour: meta.tissue == 'tumour'
        normal: true
    }
    pairs = params.by_arrival
        ? tissue.tumour.merge(tissue.normal) { t, n -> t + n.tail() }
        : tissue.tumour.join(tissue.normal)
    variants = CALL_VARIANTS(pairs)
    by_site = ALIGN.out.map { meta, bam -> [meta.site, meta, bam] }.groupTuple()

    publish:
    variants = variants
    bams = by_site
}

output {
    variants {
    }
    bams {
    }
}
"""
# The same items with no tasks, for a cohort of any size.
WITHOUT_TASKS = """
channel.fromPath('sheet.csv').splitCsv(header: true)
    .map { row -> [row.site, row - row.subMap('read_1', 'read_2'), file(row.read_1)] }
    .groupTuple()
    .transpose()
"""


def cohort_files(donors=4, reads=True):
    """Each donor has two samples, taken at one of two sites."""
    lines, files = ["id,donor,tissue,site,platform,read_1,read_2"], {}
    for number in range(1, donors + 1):
        for tissue in ("tumour", "normal"):
            sample = f"DONOR{number:02}_{tissue.upper()}"
            paths = [f"reads/{sample}_L002_R{mate}_001.fastq" for mate in (1, 2)]
            site = "leeds" if number % 2 else "ghent"
            lines.append(",".join([sample, f"DONOR{number:02}", tissue, site, "illumina", *paths]))
            files |= dict.fromkeys(paths if reads else (), f"@{sample}\nACGTTGCA\n+\nFFFFFFFF\n")
    return {**files, "sheet.csv": "\n".join(lines) + "\n"}


def run_cohort(folder, *flags, **options):
    """Writes the inputs only once, as a learner would."""
    files = None if (folder / "sheet.csv").exists() else cohort_files()
    result = run_script(SCRIPT, folder, *flags, files=files, **options)
    assert not result.error, result.error
    return result.trace
