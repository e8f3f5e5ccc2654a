rename unknown _original
proc unknown args {
    if {[regexp {^(\d+)\.\.(\d+)$} [lindex $args 0] -> from to]} {
        for {set all {}} {$from <= $to} {incr from} {lappend all $from}
        return $all
    }
    uplevel 1 [list _original {*}$args]
}
puts [2..9]
catch {nonsense 1} message; puts $message
proc know what {proc unknown args $what\n[info body unknown]}
know {if {[lindex $args 1] eq "is"} {return [uplevel 1 [list set [lindex $args 0] [lindex $args 2]]]}}
stake is 25
puts $stake
