// 200,000 meta maps built, merged, grouped and summarised
workflow {
    def defaults = [genome: 'hg38', strand: 'auto']
    def metas = (1..200000).collect { n ->
        def meta = [patient: "p${n % 2000}".toString(), status: n % 3 ? 'normal' : 'tumour', reads: n % 977]
        defaults + meta + [is_deep: meta.reads > 500]
    }
    def summary = metas
        .findAll { meta -> meta.containsKey('genome') && !meta.skip }
        .groupBy { meta -> meta.subMap(['patient', 'status']) }
        .collectEntries { key, group -> ["${key.patient}_${key.status}", group.count { meta -> meta.is_deep }] }
    println([summary.size(), summary.values().max()])
}
