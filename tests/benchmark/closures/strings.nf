// 100,000 reads trimmed, reversed and labelled
def reverseComplement(bases) {
    bases.reverse().tr('ACGT', 'TGCA')
}

workflow {
    def genome = 'ACGTTGCAAGGCTTAACCGGATATCGCGTA' * 10
    def labels = (0..<100000).collect { n ->
        def read = genome.substring(n % 200, n % 200 + 60)
        def cut = read.indexOf('GGAT')
        def trimmed = cut < 0 ? read : read.take(cut)
        def other = reverseComplement(trimmed)
        def least = trimmed < other ? trimmed : other
        ["read${n}", least.take(8).toLowerCase(), least.size()].join(':')
    }
    println(labels.findAll { label -> label.split(':')[1].startsWith('a') }.sum { label -> label.length() })
}
