// 1.6 million closure calls: a paired sign-flip test, 4,000 permutations of 200 differences
def flips(permutation, n) {
    return (1..n).collect { j -> ((permutation * 7919L + j * 104729L) * (permutation + j * 31L) % 1000003L) % 2 == 0 ? 1 : -1 }
}

workflow {
    def n = 200
    def diffs = (1..n).collect { j -> Math.sin(j * 1.7d) * 2.5d + (j % 5) * 0.09d }
    def observed = diffs.sum() / n
    def nulls = (1..4000).collect { p ->
        def signs = flips(p, n)
        (0..<n).inject(0.0d) { total, j -> total + signs[j] * diffs[j] } / n
    }
    def extreme = nulls.count { m -> Math.abs(m) >= Math.abs(observed) }
    def sd = Math.sqrt(nulls.sum { m -> m * m } / nulls.size())
    println "observed=${observed.round(4)} nullSd=${sd.round(4)} p=${(extreme + 1) / (nulls.size() + 1)}"
}
