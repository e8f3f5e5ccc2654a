proc digits {n base} {
    for {set out ""} {$n} {set n [expr {$n / $base}]} {set out [string index 0123456789abcdef [expr {$n % $base}]]$out}
    return $out
}
proc search {items wanted} {
    set low 0; set high [expr [llength $items]-1]
    while {$low <= $high} {
        set middle [expr ($low+$high)/2]
        if {[lindex $items $middle] == $wanted} {return $middle}
        if {[lindex $items $middle] < $wanted} {set low [expr $middle+1]} {set high [expr $middle-1]}
    }
    return -1
}
puts "[digits 2598960 16] [digits 52 2] [search {2 3 5 7 11 13} 11] [expr -7/2] [expr 78/1326] [expr 2^3]"
