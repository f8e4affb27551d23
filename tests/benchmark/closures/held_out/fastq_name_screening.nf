// 1.2 million closure calls: 250,000 sequencer file names screened with regular expressions in channel operators
workflow {
    def projects = ['Tumour-A', 'normal_b', 'PDX.c', 'Undetermined', 'Organoid-E', 'NTC', 'plasma_g']
    def endings = ['fastq.gz', 'fq.gz', 'fastq', 'fastq.gz.md5', 'fastq.gz']
    channel.of(1..250000)
        .map { i -> "${projects[i % 7]}${i % 311}_S${i % 96 + 1}_L00${i % 4 + 1}_${i % 11 ? 'R' : 'I'}${i % 2 + 1}_001.${endings[i % 5]}" }
        .map { name -> name.replaceFirst(/\.fq(?=\.gz$)/, '.fastq') }
        .filter { name -> name ==~ /.+_S\d+_L\d{3}_R[12]_001\.fastq(\.gz)?/ }
        .filter { name -> !(name =~ /(?i)^(undetermined|ntc)\d*_/) }
        .map { name -> (name =~ /^(.+)_S\d+_L0*(\d+)_R([12])/)[0][1..3] }
        .map { sample, lane, mate -> sample.replaceAll(/[^A-Za-z0-9]+/, '_') + ".${lane}.${mate}" }
        .unique()
        .toSortedList()
        .view { ids -> "units=${ids.size()} first=${ids.first()} last=${ids.last()}" }
}
