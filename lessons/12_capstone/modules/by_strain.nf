workflow BY_STRAIN {
    take:
    fits

    emit:
    fits
        .map { meta, minutes -> tuple(meta.strain, minutes) }
        .groupTuple()
}
