// 1.5 million closure calls: 600 gene sets of 100 members looked up in 20 differential expression tables
def overlap(genes, table) {
    def hits = genes.findAll { g -> table.containsKey(g) }
    return [total: hits.size(), directions: hits.countBy { g -> table[g].direction }]
}

workflow {
    def universe = (0..<12000).collect { i -> 'GENE' + i }
    def pathways = (1..600).collectEntries { p -> ['PW' + p, (0..<100).collect { k -> universe[(p * 389 + k * (p % 97 + 7)) % 12000] }] }
    def contrasts = (1..20).collect { c ->
        (0..<1800).collectEntries { k -> [universe[(c * 577 + k * 7) % 12000], [direction: (k + c) % 3 ? 'up' : 'down', rank: k]] }
    }
    def results = contrasts.withIndex().collectMany { table, c ->
        pathways.collect { name, genes -> [contrast: c, pathway: name] + overlap(genes, table) }
    }
    def enriched = results.findAll { r -> r.total >= 25 }
    def recurrent = enriched.countBy { r -> r.pathway }.sort { a, b -> b.value <=> a.value ?: a.key <=> b.key }
    println "tests=${results.size()} enriched=${enriched.size()} up=${results.sum { r -> r.directions.up ?: 0 }}"
    println recurrent.take(3)
}
