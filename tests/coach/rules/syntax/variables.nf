

//== def hides a name from output
process BAKE {
    output:
    path "${name}.txt"
    script:
    def name = 'rye'
    "touch ${name}.txt"
}
workflow { BAKE().view { made -> made.name } }
//note variable-scope own section
//out rye.txt

//== def hides a name from a shell block
process BAKE {
    debug true
    shell:
    def name = 'rye'
    '''
    echo !{name}
    '''
}
workflow { BAKE() }
//note variable-scope `!{...}`
//out rye

//== def ends with its if
workflow {
    if (true) {
        def word = 'a'
    }
    println word
}
//note variable-scope between the braces
//out a

//== two closures write one variable
workflow {
    label = ''
    channel.of('a').map { tree -> label = tree * 2; label }.view()
    channel.of('b').map { tree -> label = tree * 2; label }.view()
}
//note variable-scope def label
//out aa
//out bb

//== each closure has its own variable
channel.of('a').map { tree -> def label = tree; label }
channel.of('b').map { tree -> def label = tree; label }
//quiet variable-scope
