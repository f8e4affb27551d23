workflow LIST_VERSIONS {
    take:
    versions

    emit:
    versions
        .unique()
        .map { tool, version -> "${tool} ${version}" }
        .collectFile(name: 'versions.txt', newLine: true, sort: true)
}
