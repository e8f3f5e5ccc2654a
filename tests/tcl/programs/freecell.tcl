proc game seed {
    for {set i 0} {$i < 52} {incr i} {lappend cards [string index A23456789TJQK [expr {$i >> 2}]][string index CDHS [expr {$i & 3}]]}
    for {set left 52} {$left} {incr left -1} {
        set seed [expr {($seed * 214013 + 2531011) & 0x7fffffff}]
        set j [expr {($seed >> 16) % $left}]
        puts -nonewline [lindex $cards $j][expr {(53 - $left) % 8 ? " " : "\n"}]
        lset cards $j [lindex $cards $left-1]
    }
    puts ""
}
game 1
puts [format "%08b %#x %o" 52 [expr {1 << 51}] 52]
