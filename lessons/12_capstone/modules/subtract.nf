process SUBTRACT {
    tag "${meta.id}"

    input:
    tuple val(meta), path(readings)

    output:
    tuple val(meta), path("${meta.id}.net.csv"), emit: curve
    tuple val('subtract_blank'), eval('subtract_blank --version'), topic: 'versions'

    script:
    """
    subtract_blank "${meta.blank}" ${readings} > "${meta.id}.net.csv"
    """
}
