//== comparing a field with a number fails
channel.of('n\n12\n30').splitCsv(header: true).filter { row -> row.n > 20 }.view()
//note text-as-number `row.n` is the text `'12'`
//out [n:30]

//== a field never equals a number, so a process starves
include { SAY } from './steps'
workflow { SAY(channel.of('7,8').splitCsv().flatten().filter { n -> n == 7 }).view() }
//note text-as-number never equals
//out 7

//== dividing a field
channel.of('5.0').view { n -> n / 2 }
//note text-as-number toFloat
//out 2.5

//== text that is meant as text
channel.of('run1').view { name -> name + 2 + '-' * 3 + '0' * 2 }
//quiet text-as-number

//== the largest of some fields
channel.of('10,9').splitCsv().flatten().max().view()
//note text-as-number `'9'` comes after `'10'`
//out 10

//== the sum of some fields
channel.of('1.5,2').splitCsv().flatten().sum().view()
//note text-as-number
//out 3.5

//== ids of one length sort rightly as text
channel.of('02', '10').toSortedList().view()
//quiet text-as-number

//== a threshold in quotes
channel.of('dose\n10\n1').splitCsv(header: true).filter { row -> row.dose > '2' }.view()
//note text-as-number row.dose.toFloat() > 2
//out [dose:10]

//== a date compared as text
channel.of('2024-05-01').filter { day -> day >= '2024' }.view()
//quiet text-as-number
