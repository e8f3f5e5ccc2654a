proc commify n {while {[regsub {^([-+]?\d+)(\d{3})} $n {\1,\2} n]} {}; return $n}
proc roman n {
    foreach {value letters} {1000 M 900 CM 500 D 400 CD 100 C 90 XC 50 L 40 XL 10 X 9 IX 5 V 4 IV 1 I} {
        while {$n >= $value} {append out $letters; incr n -$value}
    }
    return $out
}
proc encode text {
    join [lmap {run letter} [regexp -all -inline {(.)\1*} $text] {string cat [string length $run] $letter}] ""
}
proc decode text {subst [regsub -all {(\d+)(\D)} $text {[string repeat \2 \1]}]}
proc rot13 text {
    foreach c [split $text ""] {
        scan $c %c n
        if {[string is alpha $c]} {set base [expr {$n & 32 | 65}]; set n [expr {($n - $base + 13) % 26 + $base}]}
        append out [format %c $n]
    }
    return $out
}
puts "[commify 635013559600] [commify -1234.5] [roman 1326] [encode WWWBBW] [decode 3W2B] [rot13 {Full House!}]"
