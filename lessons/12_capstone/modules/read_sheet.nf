workflow READ_SHEET {
    take:
    sheet

    emit:
    channel.of(sheet)
        .splitCsv(header: true)
        .filter { row -> row.status == 'ok' }
        .map { row ->
            def meta = [id: row.id, strain: row.strain, blank: row.blank]
            tuple(meta, file(sheet.resolveSibling(row.readings), checkIfExists: true))
        }
}
