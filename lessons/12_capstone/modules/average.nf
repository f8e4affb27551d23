process AVERAGE {
    tag "${strain}"

    input:
    tuple val(strain), path(minutes)

    output:
    path "${strain}.mean", emit: mean
    tuple val('average'), eval('average --version'), topic: 'versions'

    script:
    """
    average "${strain}" ${minutes} > "${strain}.mean"
    """
}
