proc place {n rows} {
    set column [llength $rows]
    if {$column == $n} {lappend ::solutions $rows; return}
    for {set row 0} {$row < $n} {incr row} {
        set c 0; set safe true
        foreach r $rows {
            if {$r == $row || abs($r - $row) == $column - $c} {set safe false; break}
            incr c
        }
        if {$safe} {place $n [concat $rows $row]}
    }
}
place 6 {}
puts [llength $solutions]
foreach row [lindex $solutions 0] {puts [string replace [string repeat . 6] $row $row Q]}
