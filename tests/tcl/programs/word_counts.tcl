set text {The flop came king high, and the king-queen bet the pot;
the turn paired the king. "All in," said the ace-king.}
foreach word [regexp -all -inline {\w+} [string tolower $text]] {dict incr counts $word; incr tally([string length $word])}
foreach {word n} [lrange [lsort -stride 2 -index 1 -integer -decreasing $counts] 0 7] {
    puts [format "%-8s %2d %s" $word $n [string repeat * $n]]
}
puts [array get tally]
array unset tally {[12]}
puts [array names tally]
puts [dict filter $counts script {k v} {expr {$v > 1}}]
regsub -all {(.{1,30})(\s+|$)} [string map {\n " "} $text] "\\1\n" wrapped
puts -nonewline $wrapped
puts [subst [regsub -all {\w+} {big slick wins} {[string totitle &]}]]
