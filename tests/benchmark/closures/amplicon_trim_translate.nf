// 100,000 amplicon reads oriented, stripped of primer and adapter, and translated
def reverseComplement(String seq) {
    seq.reverse().tr('ACGT', 'TGCA')
}

def translate(String seq, Map codons) {
    (0..<seq.length().intdiv(3)).collect { k -> codons[seq.substring(3 * k, 3 * k + 3)] }.join('')
}

workflow {
    def bases = ['T', 'C', 'A', 'G']
    def residues = 'FFLLSSSSYY**CC*WLLLLPPPPHHQQRRRRIIIMTTTTNNKKSSRRVVVVAAAADDEEGGGG'
    def triplets = bases.collectMany { a -> bases.collectMany { b -> bases.collect { c -> a + b + c } } }
    def codons = triplets.withIndex().collectEntries { codon, k -> [codon, residues[k]] }
    def locus = (1..1500).collect { k -> triplets[(k * k * 7 + k * 13) % 4099 % 64] }.join('')
    def primer = 'GTGCCAGC'
    def reads = (1..100000).collect { i ->
        def start = i * 41 % 4400
        def read = "${primer}${locus[start..<(start + 24 + i % 16)]}AGATCGGAAGAGC".toString()
        i % 3 == 0 ? reverseComplement(read).toLowerCase() : read
    }
    def peptides = reads.collect { raw ->
        def upper = raw.toUpperCase()
        def oriented = upper.startsWith(primer) ? upper : reverseComplement(upper)
        def insert = oriented.drop(primer.length())
        def adapterAt = insert.indexOf('AGATCGGA')
        translate(adapterAt >= 0 ? insert.take(adapterAt) : insert, codons)
    }
    def open = peptides.findAll { peptide -> peptide && !peptide.contains('*') }
    println "open=${open.size()} distinct=${open.toSet().size()} lysines=${open.sum { peptide -> peptide.count('K') }} last=${open.last()}"
}
