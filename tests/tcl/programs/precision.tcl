set tcl_precision 6
puts [expr {78 / 1326.}]
puts [list [expr {sqrt(2)}] [expr {1e-7 / 3}] [expr {2598960.0}]]
set tcl_precision 17
puts [expr 1.0/10]
set tcl_precision 0
puts [expr 1.0/3]
