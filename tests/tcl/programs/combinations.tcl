proc combinations {items k} {
    if {$k == 0} {return [list {}]}
    set found {}
    for {set i 0} {$i <= [llength $items] - $k} {incr i} {
        foreach rest [combinations [lrange $items $i+1 end] [expr $k-1]] {
            lappend found [linsert $rest 0 [lindex $items $i]]
        }
    }
    return $found
}
proc permutations items {
    if {[llength $items] < 2} {return [list $items]}
    set i -1
    concat {*}[lmap x $items {incr i; lmap p [permutations [lreplace $items $i $i]] {list $x {*}$p}}]
}
proc powerset items {
    set sets [list {}]
    foreach x $items {foreach s $sets {lappend sets [lappend s $x]}}
    return $sets
}
proc binomial {n k} {
    set top 1; set bottom 1
    while {$k > 0} {set top [expr $top*$n]; set bottom [expr $bottom*$k]; incr n -1; incr k -1}
    expr $top/$bottom
}
puts [combinations {A K Q J T} 3]
puts [permutations {a b {c d}}]
puts [powerset {1 2 3}]
puts "[binomial 52 5] [binomial 100 50] [llength [combinations [lrepeat 12 x] 5]]"
