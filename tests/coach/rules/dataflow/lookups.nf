//== text keeps the mark
println(file('m.txt').readLines()[0] == 'id')
//file m.txt
//| ﻿id
//note byte-order-mark `m.txt`
//out true

//== splitText drops the mark
channel.fromPath('m.txt').splitText().view { line -> line.trim() == 'id' }
//file m.txt
//| ﻿id
//quiet byte-order-mark
//out true

//== a column that the sheet does not have
channel.of('id,size\na,1').splitCsv(header: true).map { row -> [row.id, row.weight] }.view()
//note missing-key This row has only `id` and `size`

//== a misspelt key ends in an error
channel.of([sample_id: 'a']).view { meta -> meta['sampleid'].toUpperCase() }
//note missing-key
//out A

//== keys that may be absent
channel.of('id,fastq_1\na,x').splitCsv(header: true).view { row -> row.fastq_2 ? 'two' : row.note ?: 'one' }
channel.of([id: 'a']).view { meta -> [meta.lane, meta[meta.id]] }
//quiet missing-key
