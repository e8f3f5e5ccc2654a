expr srand(2024)
proc K {x y} {set x}
proc lpick L {lindex $L [expr int(rand()*[llength $L])]}
proc knuth list {
    for {set n [llength $list]} {$n > 1} {} {
        set j [expr {int(rand() * $n)}]
        set held [lindex $list [incr n -1]]
        lset list $n [lindex $list $j]
        lset list $j $held
    }
    return $list
}
proc pull list {
    while {[llength $list]} {
        set j [expr {int(rand() * [llength $list])}]
        lappend out [lindex $list $j]
        set list [lreplace [K $list [set list {}]] $j $j]
    }
    set out
}
proc keyed list {lmap pair [lsort -real -index 0 [lmap x $list {list [expr rand()] $x}]] {lindex $pair 1}}
proc coin {a b} {expr {rand() < 0.5 ? -1 : 1}}
foreach s {s h d c} {foreach r [split A23456789TJQK ""] {lappend deck $r$s}}
foreach how {knuth pull keyed {lsort -command coin}} {puts [lrange [eval $how [list $deck]] 0 12]}
puts [lpick $deck]
