set p 1.0
for {set n 1} {1 - $p < 0.5} {incr n} {set p [expr {$p * (365 - $n) / 365}]}
puts [format "%d people: %.6f, %.3e, %g" $n [expr {1 - $p}] $p [expr {1 / $p}]]
proc tcl::mathfunc::fact n {expr {$n < 2 ? 1 : $n * fact($n - 1)}}
proc tcl::mathfunc::C {n k} {expr {fact($n) / fact($k) / fact($n - $k)}}
puts [expr {C(52, 13)}]
puts [string length [expr {fact(200)}]]
