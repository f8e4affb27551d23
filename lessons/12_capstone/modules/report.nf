process REPORT {
    input:
    path means
    path versions

    output:
    path 'report.md'

    script:
    """
    growth_report ${versions} ${means} > report.md
    """
}
