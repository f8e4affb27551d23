// 150,000 libraries converted to molarity, diluted and costed with decimals in channel operators
def nanomolar(ngPerUl, fragmentBp) {
    ngPerUl * 1000000 / (660 * fragmentBp)
}

workflow {
    def targetNm = 4.0
    def pricePerGb = 7.25
    channel.of(1..150000)
        .map { i -> tuple(i, 0.5 + (i * 31 % 400) / 20, 280 + i * 13 % 340, 5000000L + (i % 97) * 400000L) }
        .map { id, conc, fragmentBp, readPairs ->
            def molarity = nanomolar(conc, fragmentBp)
            def stockUl = (targetNm * 25 / molarity).round(2)
            def gigabases = readPairs * 2 * 150 / 1000000000
            def discount = gigabases > 10 ? 0.15 : gigabases > 5 ? 0.05 : 0
            tuple(id, stockUl, 25 - stockUl, gigabases * pricePerGb * (1 - discount))
        }
        .filter { _id, stockUl, bufferUl, _cost -> stockUl >= 1.5 && bufferUl >= 0 }
        .reduce([0, 0.0, 0.0, 0.0]) { total, row ->
            def (_id, stockUl, bufferUl, cost) = row
            [total[0] + 1, total[1] + stockUl, total[2] + bufferUl, total[3] + cost]
        }
        .view { n, stock, buffer, cost ->
            "libraries=${n} plates=${(n + 95).intdiv(96)} stock_ul=${stock} buffer_ul=${buffer} cost=${cost.round(2)}"
        }
}
