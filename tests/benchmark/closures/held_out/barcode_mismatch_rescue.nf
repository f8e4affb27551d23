// 1.3 million closure calls: 3,000 index reads compared base by base with 48 barcodes
def encode(n) {
    return Integer.toString(n, 4).padLeft(8, '0').tr('0123', 'ACGT')
}

def mismatches(a, b) {
    return (0..<a.length()).count { k -> a[k] != 'N' && a[k] != b[k] }
}

workflow {
    def barcodes = (1..48).collect { i -> encode(i * 40503 % 65536) }
    def reads = (0..<3000).collect { i ->
        def code = i % 9 == 0 ? encode(i * 2731 % 65536) : barcodes[i % 48]
        code.take(i % 8) + 'ACGTN'[i % 5] + code.drop(i % 8 + 1)
    }
    def calls = reads.collect { read ->
        def hits = barcodes.findAll { code -> mismatches(read, code) <= 1 }
        hits.size() == 1 ? "${hits[0]}:${read == hits[0] ? 'exact' : 'rescued'}".toString() : 'undetermined'
    }
    println "exact=${calls.count { c -> c.endsWith(':exact') }} rescued=${calls.count { c -> c.endsWith(':rescued') }} undetermined=${calls.count('undetermined')}"
}
