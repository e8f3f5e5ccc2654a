proc deal {n} {
    set left [expr {52 - $n}]
    if {$left < 0} {
        error "only 52 cards"
    }
    return $left
}
proc table {players} {
    foreach p $players {
        set left [deal [expr {$p * 2}]]
    }
    return $left
}
if {[catch {table {2 30}} message options]} {
    puts $::errorInfo
    puts [dict get $options -errorline]
}
for {set i 0} {$i < 20} {incr i} {table 2}
catch {table 40}
puts $errorInfo
proc rethrow {} {
    if {[catch {deal x} message]} {error $message $::errorInfo $::errorCode}
}
catch rethrow
puts $errorInfo
