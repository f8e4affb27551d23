process SMOOTH {
    tag "${strain}"
    label 'maths'

    input:
    tuple val(strain), path(curve)
    val window

    output:
    tuple val(strain), path("${strain}.smooth")

    script:
    """
    smooth.py --window ${window} ${task.ext.args ?: ''} ${curve} > ${strain}.smooth
    """
}
