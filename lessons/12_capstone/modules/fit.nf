process FIT {
    tag "${meta.id}"

    input:
    tuple val(meta), path(curve)

    output:
    tuple val(meta), path("${meta.id}.minutes"), emit: minutes
    tuple val('doubling_time'), eval('doubling_time --version'), topic: 'versions'

    script:
    """
    doubling_time ${curve} > "${meta.id}.minutes"
    """
}
