// 120,000 amplicon reads trimmed, oriented and renamed in channel operators
def reverseComplement(seq) {
    return seq.reverse().tr('ACGT', 'TGCA')
}

workflow {
    def locus = (1..600).collect { i -> 'ACGT'[(i * i * 7 + i.intdiv(3)) % 101 % 4] }.join('')
    def adapter = 'AGATCGGAAGAGC'
    channel.of(1..120000)
        .map { i ->
            def start = i * 17 % 500
            def insert = locus.substring(start, start + 25 + i % 60)
            def tail = i % 4 == 0 ? 'N' * (i % 5) : adapter + 'G' * 8
            "@run7:${i % 4 + 1}:${i.toString().padLeft(7, '0')} ${i % 3 == 0 ? 'rev' : 'fwd'}\t${insert}${tail}".toString()
        }
        .map { line ->
            def (header, raw) = line.tokenize('\t')
            def cut = raw.indexOf(adapter)
            def trimmed = (cut >= 0 ? raw.take(cut) : raw).replace('N', '')
            def seq = header.endsWith('rev') ? reverseComplement(trimmed) : trimmed
            def fields = header.drop(1).split(' ')[0].tokenize(':')
            tuple("${fields[0].toUpperCase()}_L${fields[1]}_${fields[2]}_${seq[0..5].toLowerCase()}", seq)
        }
        .filter { _name, seq -> seq.length() >= 36 && !seq.contains('GGGGGG') }
        .reduce([0, 0, 0, '']) { acc, read -> [acc[0] + 1, acc[1] + read[1].length(), acc[2] + read[1].count('G') + read[1].count('C'), read[0]] }
        .view { kept, bases, gc, last -> "kept=${kept} bases=${bases} gc=${gc} last=${last}" }
}
