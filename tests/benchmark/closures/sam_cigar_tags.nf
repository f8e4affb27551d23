// 100,000 SAM records mined for read name, CIGAR and MD tag with regular expressions in channel operators
workflow {
    def namePattern = ~/^\w+:\d+:(?<flowcell>[A-Z0-9]+):(?<lane>\d):\d+:\d+_(?<umi>[ACGTN]{6})\t/
    def umis = ['ACGTTG', 'GGATCA', 'TTNACG', 'CAGTCA', 'AAAAAC', 'TGCATG', 'CTAGGA']
    channel.of(1..100000)
        .map { i ->
            def left = 20 + i % 53
            def cigar = ['100M', "${left}M${80 + i % 900}N${100 - left}M", "8S${left}M2I${90 - left}M", "${left}M3D${100 - left}M"][i % 4]
            def md = i % 4 == 3 ? "${left}^ACG${100 - left}" : i % 3 ? "${left}${'ACGT'[i % 4]}${(i % 4 == 2 ? 89 : 99) - left}" : i % 4 == 2 ? '90' : '100'
            "A00123:45:HXK7MDSX2:${1 + i % 3}:${1101 + i % 78}:${i}_${umis[i % 7]}\tchr${1 + i % 22}${i % 29 ? '' : '_random'}\t${i * 17}\t${cigar}\tNH:i:${i % 10 ? 1 : 3}\tMD:Z:${md}"
        }
        .filter { line -> line =~ /\tchr(\d+|[XY])\t/ && line =~ /\bNH:i:1\b/ }
        .map { line ->
            def name = namePattern.matcher(line)
            name.find()
            def cigar = line.split(/\t/)[3]
            def operations = (cigar =~ /(\d+)([MIDNS])/).collect { _whole, length, op -> [op, length.toInteger()] }
            def span = operations.sum { op, length -> op ==~ /[MDN]/ ? length : 0 }
            def md = line.find(/MD:Z:(\S+)/) { _whole, value -> value }
            def mismatches = md.replaceAll(/\^[ACGT]+/, '').findAll(/[ACGT]/).size()
            tuple(name.group('lane'), name.group('umi'), span, mismatches)
        }
        .filter { _lane, umi, _span, _mismatches -> !(umi =~ /N|(.)\1{4}/) }
        .groupTuple()
        .map { lane, tags, spans, mismatches -> "L${lane}:reads=${tags.size()},span=${spans.sum()},mm=${mismatches.sum()}".toString() }
        .toSortedList()
        .view { lanes -> lanes.join(' ') }
}
