//== an included process is only named
include { SAY as TALK } from './steps'
workflow { TALK }
//note never-called

//== a variable is only named
words = channel.of('a').view()
words
//quiet never-called

//== mix is not assigned, so a process starves
include { SAY } from './steps'
workflow {
    all = channel.empty()
    all.mix(channel.of('a'))
    SAY(all).view()
}
//note result-unused all = all.mix
//out a

//== steps that are there for their effect
words = channel.of('a')
words.map { word -> println(word) }
words.map { word -> word * 2 }.set { doubled }
words.mix(doubled).view()
//quiet result-unused

//== an operator as a function, with no error
birds = channel.of('wren')
view(birds)
//note operator-as-function birds.view()
//out wren

//== an operator as a function, with a closure
sizes = channel.of(1)
map(sizes) { n -> n + 1 } | view
//note operator-as-function sizes.map { n -> n + 1 }
//out 2

//== an operator as a function, with more arguments
left = channel.of([1, 'k'])
join(left, channel.of([2, 'k']), by: 1).view()
//note operator-as-function left.join(channel.of([2, 'k']), by: 1)
//out [k, 1, 2]

//== the larger of two numbers
println(max(1, 2))
//note operator-as-function [1, 2].max()
//out 2

//== operators that a pipe reaches, and a function of the same name
def count(text) { text.size() }
workflow {
    one = take(1)
    channel.of(count('ab')) | mix(channel.empty()) | one | view
}
//quiet operator-as-function

//== a channel grows after its reader
include { SAY } from './steps'
workflow {
    tools = channel.of('saw')
    SAY(tools)
    tools = tools.mix(channel.of('axe'))
}
//note result-unused Move this line above line 4

//== a channel that grows and is emitted
workflow ALL {
    main:
    tools = channel.of('saw')
    tools.view()
    tools = tools.mix(channel.of('axe'))
    emit:
    tools
}
workflow { ALL() }
//quiet result-unused

//== no comma between two lists
channel.of([1, 2] [3, 4]).view()
//note punctuation between two lists
//out [1, 2]
//out [3, 4]

//== R's arrow on a known name
x = 1
x <- 5
println(x)
//note punctuation x = 5
//out 5

//== an operator that lost its dot
channel.of(1)
    view()
//note punctuation .view()
//out 1
