// 100,000 variant lines parsed with regular expressions
workflow {
    def kept = (1..100000).findResults { n ->
        def line = "chr${n % 22 + 1}:${n * 13} A>${'CGT'[n % 3]} DP=${n % 90};AF=0.${n % 100};gene=G${n % 700}"
        def place = line =~ /^chr(\d+):(\d+) ([ACGT])>([ACGT])/
        if (!place.find() || line.find(/DP=\d+/).size() < 5) {
            return null
        }
        def gene = line.replaceFirst(/.*gene=/, '')
        gene ==~ /G\d*[05]/ ? place.group(1).toInteger() + line.split(/[;=]/).size() : null
    }
    println([kept.size(), kept.sum()])
}
