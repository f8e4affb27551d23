// 200,000 HGVS descriptions validated, parsed and classified with regular expressions
def classify(String change) {
    if (change ==~ /\d+[+-][12][ACGT]>[ACGT]/) {
        return 'splice'
    }
    def snv = change =~ /^\d+([+-]\d+)?([ACGT])>([ACGT])$/
    if (snv.matches()) {
        return snv.group(1) ? 'intronic' : (snv.group(2) + snv.group(3)) ==~ /AG|GA|CT|TC/ ? 'transition' : 'transversion'
    }
    change.find(/delins|del|dup|ins/) ?: 'unknown'
}

workflow {
    def swaps = ['A>G', 'C>T', 'G>T', 'T>A', 'G>A', 'C>G', 'T>C']
    def descriptions = (1..200000).collect { i ->
        def pos = 1 + i * 29 % 6007
        def changes = ["${pos}${swaps[i % 7]}", "${pos}+${1 + i % 9}${swaps[i % 7]}", "${pos}_${pos + 3}del", "${pos}dupA", "${pos}_${pos + 1}delinsTG"]
        "${i % 37 ? 'NM' : 'XM'}_${100000 + i % 811}.${1 + i % 4}(GENE${i % 811}):${i % 6 ? '' : ' '}c.${changes[i % 5]}"
    }
    def parsed = descriptions.findResults { text ->
        def matcher = text.replaceAll(/\s+/, '') =~ /^(NM_\d+\.\d+)\((\w+)\):c\.(.+)$/
        if (!matcher) {
            return null
        }
        def (_whole, transcript, gene, change) = matcher[0]
        [transcript: transcript.replaceFirst(/\.\d+$/, ''), gene: gene, kind: classify(change), last: change.findAll(/(?<![+\d-])\d+/).last() as int]
    }
    println "valid=${parsed.size()} transcripts=${parsed*.transcript.toSet().size()} furthest=${parsed*.last.max()}"
    println parsed.countBy { variant -> variant.kind }.sort().collect { kind, n -> "${kind}=${n}" }.join(' ')
}
