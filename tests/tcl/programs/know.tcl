proc know what {proc unknown args $what\n[info body unknown]}
know {if {[string is integer -strict [lindex $args 0]]} {return [uplevel 1 expr $args]}}
puts [4 * 13]
catch nonsense message; puts $message
