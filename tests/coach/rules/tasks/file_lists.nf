//== stageAs hides a lone file in a folder
//file one.txt
//| 1
process CAT {
    input:
    path parts, stageAs: 'in/*.txt'
    output:
    stdout
    script:
    'cat in/*'
}
workflow { CAT(file('one.txt')).view() }
//note hidden-input as `in/.txt`
//out 1

//== the script names the hidden file through its input
//file one.txt
//| 1
process CAT {
    input:
    path parts, stageAs: '*.txt'
    script:
    "cat ${parts}"
}
workflow { CAT(file('one.txt')) }
//quiet hidden-input

//== toSortedList starts a task with no files
process LIST {
    input:
    path parts
    script:
    "ls ${parts}"
}
workflow { LIST(channel.empty().toSortedList()) }
//note no-files No item reached `toSortedList`

//== the script allows for no files
process LIST {
    input:
    path parts
    script:
    "echo ${parts ? 'some' : 'none'}"
}
workflow { LIST(channel.empty().toList()) }
//quiet no-files
