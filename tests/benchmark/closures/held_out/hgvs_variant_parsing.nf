// 180,000 HGVS variant descriptions cleaned, parsed and classified with regular expressions
def classify(text) {
    def clean = text.replaceAll(/\s+/, '').replaceFirst(/(?i)^nm_/, 'NM_')
    def m = clean =~ /^(NM_\d+)\.(\d+)\((\w+)\):c\.(\d+)([+-]\d+)?(.+)$/
    if (!m.matches()) {
        return [kind: 'unparsed', position: 0]
    }
    def change = m.group(6)
    def kind = change ==~ /A>G|G>A|C>T|T>C/ ? 'transition' : change ==~ /[ACGT]>[ACGT]/ ? 'transversion' : change.find(/delins|del|dup|ins/)
    def splice = m.group(5) && m.group(5) ==~ /[+-][12]/
    return [kind: splice ? 'splice' : kind, position: m.group(4).toInteger()]
}

workflow {
    def genes = ['BRCA1', 'TP53', 'CFTR', 'MLH1', 'APC']
    def changes = ['A>G', 'C > T', 'G>T', 'delA', 'dupT', 'T>A', 'delinsGC']
    def variants = (1..180000).collect { i ->
        def offset = i % 6 == 0 ? "${i % 4 ? '+' : '-'}${i % 11 + 1}" : ''
        def prefix = i % 19 == 0 ? ' nm_' : 'NM_'
        def level = i % 53 == 0 ? 'p' : 'c'
        classify("${prefix}${100000 + i % 997}.${i % 4 + 1}(${genes[i % 5]}):${level}.${i * 29 % 5000 + 1}${offset}${changes[i % 7]}")
    }
    println variants.countBy { v -> v.kind }.sort()
    println "positions=${variants.sum { v -> v.position }}"
}
