puts -nonewline "name? "; flush stdout
gets stdin first
puts "hello $first"
while {[gets stdin line] >= 0} {
    if {[string is integer -strict $line]} {
        incr total $line
    } elseif {[scan $line "%d:%d" against for] == 2} {
        puts [format "%.4f" [expr {double($for) / ($for + $against)}]]
    } else {
        puts "skipped [list $line]"
    }
}
puts "$total [eof stdin] [string length [read stdin]]"
