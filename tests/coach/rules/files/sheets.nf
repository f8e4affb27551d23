//== the method reads a sheet with tabs
println(file('s.tsv').splitCsv(header: true)[0].size)
//file s.tsv
//| id	size
//| a	1
//note csv-format sep: '\t'
//out 1

//== a header in other capitals
channel.of('Sample ID,size\na,1').splitCsv(header: true).view { row -> "$row.sample_id" }
//note csv-format headed `'Sample ID'`
//out a

//== odd rows that a filter removes
channel.of('id,size\na,1\n,\n').splitCsv(header: true).filter { row -> row.id }.view()
//quiet csv-format

//== a column of true and false, by way of a meta map
rows = channel.of('single\nFALSE').splitCsv(header: true)
rows.map { row -> [single: row.single] }.view { meta -> meta.single ? 'one' : 'two' }
//note text-as-boolean row.single.toBoolean()
//out two

//== a column of true and false that is converted first
rows = channel.of('single\nfalse').splitCsv(header: true)
rows.map { row -> [single: row.single == 'true'] }.view { meta -> meta.single ? 'one' : 'two' }
//quiet text-as-boolean

//== the cell that is no number, where the same text stands in another column
channel.fromPath('pools.csv').splitCsv(header: true).map { row -> [row.site, row.depth as Integer] }.view()
//file pools.csv
//| site,remark,depth
//| pond,NA,3
//| lake,deep,NA
//note bad-number Line 3 of `pools.csv` holds `NA` in column `depth`

//== the cell that is no number, after a quoted separator and the same text
rows = channel.fromPath('pools.csv').splitCsv(header: true, quote: '"')
rows.map { row -> row.depth.toInteger() }.view()
//file pools.csv
//| site,remark,depth,width
//| "pond, north",NA,NA,4
//note bad-number Line 2 of `pools.csv` holds `NA` in column `depth`

//== a bad number that no sheet holds
channel.fromPath('pools.csv').splitCsv(header: true).map { row -> row.site.length() + 'x'.toInteger() }.view()
//file pools.csv
//| site,depth
//| pond,3
//error number-format
//quiet bad-number
