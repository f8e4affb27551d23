include { validateParameters ; samplesheetToList } from 'plugin/nf-schema'
include { READCHECK } from './workflows/readcheck'

workflow {
    validateParameters()

    ch_samples = channel.fromList(samplesheetToList(params.input, "${projectDir}/assets/schema_input.json"))
    READCHECK(ch_samples)

    channel.topic('versions')
        .unique()
        .map { process, tool, version -> "${process}: ${tool} ${version}" }
        .collectFile(name: 'versions.txt', storeDir: params.outdir, newLine: true, sort: true)
}
