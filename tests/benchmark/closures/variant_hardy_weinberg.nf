// 200,000 variant sites tested for Hardy-Weinberg equilibrium and scored for association
def chiSquare(observed, expected) {
    [observed, expected].transpose().sum { o, e -> e > 0 ? (o - e) ** 2 / e : 0.0d }
}

workflow {
    def sites = (1..200000).collect { i ->
        def homRef = 300 + (i * 37) % 211
        def het = 180 + (i * 53) % 173
        def homAlt = 15 + (i * 17) % 89
        def n = homRef + het + homAlt
        def q = (het + 2 * homAlt) / (2.0d * n)
        def p = 1 - q
        def chi2 = chiSquare([homRef, het, homAlt], [p * p * n, 2 * p * q * n, q * q * n])
        def caseAlt = 150 + i % 190
        def oddsRatio = (caseAlt / (1000d - caseAlt)) / (q / p)
        def stdErr = Math.sqrt(1d / caseAlt + 1d / (1000 - caseAlt) + 1 / (2 * n * p * q))
        [maf: Math.min(p, q), chi2: chi2, z: Math.log(oddsRatio) / stdErr]
    }
    def kept = sites.findAll { site -> site.chi2 < 10.83 && site.maf >= 0.2 }
    def meanMaf = kept.sum { site -> site.maf } / kept.size()
    def variance = kept.inject(0d) { acc, site -> acc + Math.pow(site.maf - meanMaf, 2) } / (kept.size() - 1)
    def hits = kept.count { site -> site.z.abs() > 5.45 }
    println "kept=${kept.size()} hits=${hits} mean_maf=${meanMaf.round(4)} sd=${Math.sqrt(variance).round(4)}"
}
