//== curly quotes round an apostrophe, and a non-breaking space
println(“it’s” + ‘ so’)
//note pasted-character no-break space
//out it’s so

//== a long dash in a script
process SHOW {
    output:
    stdout
    script:
    "echo a b | wc –w | tr -d ' '; ls –d ."
}
workflow { SHOW().view() }
//note pasted-character en dash
//out 2
//out .

//== curly quotes as text
println('“so” – she said')
//quiet pasted-character

//== a closure is never closed
workflow {
    channel.of(1).map { n ->
        n * 2
    .view()
}
//note unclosed line 2
//out 2

//== a process is never closed
process SHOW {
    debug true
    script:
    'echo a'

workflow {
    SHOW()
}
//note unclosed line 1
//out a

//== a string is never closed
channel.of('a', 'b).view()
//note unclosed
//out a
//out b

//== a script is never closed
process SHOW {
    debug true
    script:
    """
    echo a
}
workflow { SHOW() }
//note unclosed
//out a

//== a list is never closed
println([1, 2)
//note unclosed
//out [1, 2]

//== brackets inside a string
println('([{')
//quiet unclosed
