// 2,000,000 k-mers counted in 20,000 reads
def complement(base) {
    [A: 'T', C: 'G', G: 'C', T: 'A'][base]
}

workflow {
    def bases = ['A', 'C', 'G', 'T']
    def seed = 42L
    def genome = (1..5000).collect {
        seed = (seed * 1103515245L + 12345L) % 2147483648L
        bases[(seed >> 16) % 4 as int]
    }.join()
    def counts = [:]
    def gc = 0
    (0..<20000).each { n ->
        def start = n * 37 % 4800
        def read = genome.substring(start, start + 106)
        if (n % 10 == 0) {
            read = read.reverse().collect { base -> complement(base) }.join()
        }
        (0..read.length() - 7).each { i ->
            def kmer = read[i..<i + 7]
            counts[kmer] = (counts[kmer] ?: 0) + 1
            if (kmer.startsWith('G') || kmer.startsWith('C')) {
                gc += 1
            }
        }
    }
    def top = counts.sort { a, b -> b.value <=> a.value ?: a.key <=> b.key }.take(3)
    println([counts.size(), gc, top])
}
