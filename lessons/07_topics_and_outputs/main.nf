params {
    loggers: String = 'data/loggers/*.csv'
}

process DESPIKE {
    tag "${site}"

    input:
    tuple val(site), path(readings)

    output:
    tuple val(site), path("${site}.clean.csv"), emit: clean
    tuple val('despike'), eval('despike --version'), topic: 'versions'

    script:
    """
    despike ${readings} > ${site}.clean.csv
    """
}

process DAILY {
    tag "${site}"

    input:
    tuple val(site), path(readings)

    output:
    tuple val(site), path("${site}.daily.csv"), emit: means
    tuple val('daymean'), eval('daymean --version'), topic: 'versions'

    script:
    """
    daymean ${readings} > ${site}.daily.csv
    """
}

process REPORT {
    input:
    path tables
    path versions

    output:
    path 'report.txt'

    script:
    """
    grep -H . ${tables} | sort > report.txt
    cat ${versions} >> report.txt
    """
}

workflow {
    main:
    loggers = channel.fromPath(params.loggers, checkIfExists: true)
        .map { readings -> tuple(readings.simpleName, readings) }

    DESPIKE(loggers)
    DAILY(DESPIKE.out.clean)

    versions = channel.topic('versions')
        .unique()
        .map { tool, version -> "${tool} ${version}" }
        .collectFile(name: 'versions.txt', newLine: true, sort: true)

    report = REPORT(DAILY.out.means.map { _site, table -> table }.collect(), versions)

    publish:
    daily = DAILY.out.means.map { site, table -> [site: site, table: table] }
    report = report
}

output {
    daily {
        path { item -> "sites/${item.site}" }
        index {
            path 'daily.csv'
            header true
        }
    }

    report {
        path 'reports'
    }
}
