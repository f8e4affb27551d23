// 100,000 elements added to a list with `+=`
workflow {
    def all = []
    (1..100000).each { n -> all += n }
    println(all.size())
}
