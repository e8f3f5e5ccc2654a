expr srand(11)
set stay 0; set switch 0
for {set n 1} {$n <= 1000} {incr n} {
    set car [expr int(rand()*3)]
    set pick [expr int(rand()*3)]
    if $car==$pick then {incr stay} else {incr switch}
}
puts "stay [format %.3f [expr $stay/1000.]], switch [format %.1f%% [expr $switch*100./1000]]"
