// 2,000,000 steps of arithmetic
workflow {
    println((1..2000000).inject(0L) { a, i -> a + (i % 7) * (i % 3) })
}
