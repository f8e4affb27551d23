// 120,000 samplesheet lines cleaned and turned into read-group headers and output names
def readGroup(sample, flowcell, lane, barcode, centre) {
    def fields = ["ID:${flowcell}.${lane}", "SM:${sample}", "PU:${flowcell}.${lane}.${barcode}", "CN:${centre}", 'PL:ILLUMINA']
    '@RG\t' + fields.join('\t')
}

workflow {
    def tissues = ['whole blood', 'Tumour', ' liver', 'BONE MARROW ', 'skin']
    def indexes = ['acgtacgt', 'TTGACCAA', 'ggcatgca', 'CATGCTAG', 'TCCGGAGA', 'attactcg', 'GAGATTCC']
    def lines = (1..120000).collect { i ->
        "patient-${i % 4001}, ${tissues[i % 5]},H${Integer.toHexString(4096 + i % 313)}DSXY,${1 + i % 4},${indexes[i % 7]}+${indexes[i.intdiv(7) % 7]},run_${i}.${i % 11 ? 'fastq.gz' : 'bam'}"
    }
    def commands = lines.findResults { line ->
        def (patient, tissue, flowcell, lane, index, source) = line.tokenize(',').collect { field -> field.trim() }
        if (!source.endsWith('.fastq.gz')) {
            return null
        }
        def label = tissue.toLowerCase().split(' ').collect { word -> word.capitalize() }.join('')
        def sample = 'P' + (patient - 'patient-').padLeft(5, '0') + '_' + label
        def header = readGroup(sample, flowcell.toUpperCase(), lane, index.toUpperCase().replace('+', '-'), 'CORE')
        def bam = String.format('%s_L%03d.sorted.bam', sample, lane.toInteger())
        "bwa mem -R '${header}' ref.fa ${source} | samtools sort -o ${bam}".toString()
    }
    def outputs = commands.collect { command -> command.substring(command.lastIndexOf(' ') + 1) }.toSet()
    println "commands=${commands.size()} characters=${commands.sum { command -> command.size() }} outputs=${outputs.size()} first=${outputs.min()}"
}
