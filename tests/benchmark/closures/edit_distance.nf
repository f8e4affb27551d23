// 2,000,000 cells of edit distance
def distance(String a, String b) {
    def previous = (0..b.size()).toList()
    a.eachWithIndex { x, i ->
        def current = [i + 1]
        b.eachWithIndex { y, j ->
            def cost = x == y ? 0 : 1
            current << [previous[j + 1] + 1, current[j] + 1, previous[j] + cost].min()
        }
        previous = current
    }
    return previous[-1]
}

workflow {
    def barcodes = (1..100).collect { n -> (1..20).collect { p -> 'ACGT'[(n * p + n.intdiv(p)) % 4] }.join('') }
    def nearest = barcodes.take(50).collect { a ->
        barcodes.findAll { b -> b != a }.inject(99) { least, b -> Math.min(least, distance(a, b)) }
    }
    println(nearest.countBy { d -> d }.sort())
}
