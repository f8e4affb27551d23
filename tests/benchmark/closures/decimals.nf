// 1,000,000 depths normalised, with means and variances
workflow {
    def samples = (1..500).collect { s ->
        [id: "S${s}", depths: (1..2000).collect { p -> (s * 31 + p * 17) % 211 }]
    }
    def rows = samples.collect { sample ->
        def mean = sample.depths.sum() / sample.depths.size()
        def variance = sample.depths.collect { d -> (d - mean) ** 2 }.sum() / sample.depths.size()
        def logs = sample.depths.collect { d -> Math.log((d + 1) / 100.0d) }
        def covered = sample.depths.count { d -> d >= 0.2 * mean }
        [sample.id, Math.sqrt(variance as double), logs.max(), covered]
    }
    def best = rows.max { row -> row[1] }
    println("${best[0]} ${String.format('%.3f %.3f', best[1], best[2])} ${rows.sum { row -> row[3] }}")
}
