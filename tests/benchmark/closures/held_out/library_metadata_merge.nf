// 100,000 library records merged with defaults and donor metadata, then grouped by cohort and tissue
def annotate(row, donors, defaults) {
    def meta = defaults + row + donors[row.donor].subMap(['cohort', 'sex'])
    def flags = []
    if (meta.reads < 2000) {
        flags << 'shallow'
    }
    if (!meta.lanes.contains(1)) {
        flags << 'top_up'
    }
    return meta + [flags: flags, single_end: meta.layout == 'single']
}

workflow {
    def tissues = ['liver', 'lung', 'blood', 'skin', 'colon', 'brain', 'heart']
    def defaults = [layout: 'paired', strandedness: 'auto', lanes: [1]]
    def donors = (0..<900).collectEntries { d -> ['D' + d, [cohort: ['case', 'control', 'relative'][d % 3], sex: d % 2 ? 'F' : 'M', age: 20 + d % 60]] }
    def libraries = (1..100000).collect { i ->
        def row = [id: i, donor: 'D' + (i * 13 % 900), tissue: tissues[i % 7], reads: 500 + i * 271 % 9000]
        if (i % 5 == 0) {
            row.putAll([layout: 'single', lanes: [i % 4 + 1, i % 3 + 1].unique()])
        }
        annotate(row, donors, defaults)
    }
    def groups = libraries.groupBy { m -> m.subMap(['cohort', 'tissue']) }
    def summary = groups.collect { key, members -> key + [reads: members*.reads.sum(), donors: members*.donor.toSet().size()] }
    println "groups=${summary.size()} deepest=${summary.max { s -> s.reads }}"
    println libraries.collectMany { m -> m.flags }.countBy { f -> f }.sort()
}
