proc multiply {a b} {
    set c [lrepeat [llength $a] [lrepeat [llength [lindex $b 0]] 0]]
    for {set i 0} {$i < [llength $a]} {incr i} {
        for {set j 0} {$j < [llength [lindex $b 0]]} {incr j} {
            for {set k 0} {$k < [llength $b]} {incr k} {
                lset c $i $j [expr {[lindex $c $i $j] + [lindex $a $i $k] * [lindex $b [list $k $j]]}]
            }
        }
    }
    return $c
}
set ruin {{1 0 0 0} {0.6 0 0.4 0} {0 0.6 0 0.4} {0 0 0 1}}
set m $ruin
for {set n 0} {$n < 4} {incr n} {set m [multiply $m $m]}
foreach row $m {puts [format [string repeat "%9.5f" 4] {*}$row]}
