//== a misspelt command in a pipe
process COUNT {
    script:
    """
    srot /dev/null | wc -l
    """
}
workflow { COUNT() }
//note hidden-failure srot: command not found
//error task-failed
//then command-not-found

//== a compressed file that was cut short, in a pipe
process COUNT {
    script:
    """
    seq 1000 | gzip > whole.gz
    head -c 500 whole.gz > half.gz
    gzip -dc half.gz | wc -l
    """
}
workflow { COUNT() }
//note hidden-failure unexpected end of file
//error task-failed

//== a pipe that only chatters
process COUNT {
    script:
    'echo working >&2; echo a | wc -l'
}
workflow { COUNT() }
//quiet hidden-failure

//== a silent failure in the second of two pipes
process COUNT {
    script:
    """
    seq 100000 | head -n 1
    false | wc -l
    echo done
    """
}
workflow { COUNT() }
//note hidden-failure `false` failed with status 1

//== the same through the wrapper
process COUNT {
    scratch true
    script:
    """
    echo a | cat
    sh -c 'exit 3' | wc -l
    """
}
workflow { COUNT() }
//note hidden-failure `sh` failed with status 3

//== an empty search, a cut-off writer and a tested pipe are no failures
process COUNT {
    script:
    """
    grep pear /dev/null | wc -l
    yes | head -n 1
    if cat absent | cat; then echo fine; fi
    """
}
workflow { COUNT() }
//quiet hidden-failure

//== the line that failed, of two that look alike
process FIND {
    input:
    val fruit
    script:
    """
    echo ${fruit} > list.txt
    grep ${fruit} list.txt
    echo > list.txt
    grep ${fruit} list.txt
    """
}
workflow { FIND('pear') }
//note command-failed main.nf:9:5

//== a command in a substitution
process FIND {
    script:
    '''
    hits=$(grep -c pear /dev/null)
    '''
}
workflow { FIND() }
//note command-failed `grep` found nothing

//== head under pipefail
process TOP {
    script:
    """
    set -o pipefail
    seq 1 1000000 \\
        | head -n 1
    """
}
workflow { TOP() }
//note command-failed `head` stopped reading early

//== a script that exits by itself, after a failure that it allows
process STOP {
    script:
    """
    grep pear /dev/null || true
    exit 1
    """
}
workflow { STOP() }
//error task-failed
//quiet command-failed
