// 150,000 qPCR triplicates averaged, normalised to a reference gene and turned into fold changes
def foldChange(deltaCt, efficiency) {
    return Math.pow(1.0d + efficiency, -(deltaCt as double))
}

workflow {
    def assays = (1..150000).collect { i ->
        def base = 18.5 + (i * 37 % 1100) / 100
        def cts = [base, base + (i % 13) * 0.04, base - (i % 7) * 0.05]
        def mean = (cts.sum() / 3).setScale(3, java.math.RoundingMode.HALF_UP)
        def spread = cts.max() - cts.min()
        def reference = 22.75 + (i.intdiv(96) % 9) * 0.125
        def efficiency = 0.9d + (i % 11) / 100.0d
        def fold = foldChange(mean - reference, efficiency)
        def copies = Math.round(Math.pow(10, (38.2d - mean) / 3.32d))
        [spread, Math.log(fold) / Math.log(2), copies, mean]
    }
    def passed = assays.findAll { a -> a[0] <= 0.6 }
    def up = passed.count { a -> a[1] > 1 }
    def meanLog2 = passed.sum { a -> a[1] } / passed.size()
    println "passed=${passed.size()} up=${up} meanLog2=${meanLog2.round(4)}"
    println "copies=${passed.sum { a -> a[2] }} ctTotal=${passed.sum { a -> a[3] }}"
}
