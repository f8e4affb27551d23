// 800,000 calls of recursive functions
def gcd(a, b) {
    b == 0 ? a : gcd(b, a % b)
}

def digitSum(n) {
    if (n < 10) {
        return n
    }
    return n % 10 + digitSum(n.intdiv(10))
}

workflow {
    println((1..60000).count { n -> gcd(n, 30030) == 1 || digitSum(n * 7) > 25 })
}
