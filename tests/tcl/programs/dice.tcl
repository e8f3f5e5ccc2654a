expr {srand(7)}
proc roll {{sides 6}} {expr {1 + int(rand() * $sides)}}
set trials 2000
for {set i 0} {$i < $trials} {incr i} {incr seen([expr [roll]+[roll]])}
foreach total [lsort -integer [array names seen]] {
    set share [expr {100.0 * $seen($total) / $trials}]
    puts [format "%2d %5d %6.2f%% %s" $total $seen($total) $share [string repeat # [expr {round($share)}]]]
}
