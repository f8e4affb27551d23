// 250,000 classified contigs rolled up a taxonomy and compared across samples
def lineage(taxon, Map parents) {
    parents.containsKey(taxon) ? lineage(parents[taxon], parents) + [taxon] : [taxon]
}

workflow {
    def parents = [:]
    (0..<900).each { k -> parents['species' + k] = 'genus' + k % 120 }
    (0..<120).each { k -> parents['genus' + k] = 'family' + k % 25 }
    (0..<25).each { k -> parents['family' + k] = 'phylum' + k % 6 }
    def species = parents.keySet().take(900).toList()
    def samples = (1..48).collect { k -> [id: 'S' + k, site: ['gut', 'oral', 'skin'][k % 3]] }
    def contigs = (1..250000).collect { i ->
        [sample: samples[i % 48], taxon: species[(i * 61 % 1009) * (i % 887) % 900], reads: 1 + i * 7 % 53]
    }
    def counts = [:].withDefault { _id -> [:] }
    def sitesOf = [:]
    contigs.findAll { contig -> contig.reads >= 5 }.each { contig ->
        def profile = counts[contig.sample.id]
        lineage(contig.taxon, parents).each { taxon -> profile[taxon] = (profile[taxon] ?: 0) + contig.reads }
        sitesOf.computeIfAbsent(contig.taxon) { _taxon -> [] as Set } << contig.sample.site
    }
    def dominant = counts.collectEntries { id, profile ->
        def ranked = profile.subMap(species).entrySet().sort { a, b -> b.value <=> a.value ?: a.key <=> b.key }
        [(id): ranked.take(10).collect { entry -> entry.key }]
    }
    def core = dominant.values().flatten().countBy { taxon -> taxon }.findAll { _taxon, n -> n >= 12 }
    def phyla = (0..<6).collect { k -> counts.values().sum { profile -> profile.getOrDefault('phylum' + k, 0) } }
    println "everywhere=${sitesOf.count { _taxon, sites -> sites.size() == 3 }} core=${core.size()} phyla=${phyla}"
}
