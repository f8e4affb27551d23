//== curly quotes round an apostrophe, and a non-breaking space
println(“it’s” + ‘ so’)
//note pasted-character U+201C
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
