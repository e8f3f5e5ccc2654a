namespace path {::tcl::mathop ::tcl::mathfunc}
proc lambda {parameters body args} {list ::apply [list $parameters $body] {*}$args}
proc map {f items} {lmap x $items {{*}$f $x}}
proc filter {f items} {lmap x $items {if {[{*}$f $x]} {set x} else continue}}
proc fold {f sum items} {foreach x $items {set sum [{*}$f $sum $x]}; return $sum}
proc iota n {for {set i 1} {$i <= $n} {incr i} {lappend all $i}; return $all}
proc compose {f g} {lambda {f g x} {{*}$f [{*}$g $x]} $f $g}
interp alias {} total {} fold + 0
interp alias {} twice {} * 2
puts [map [compose twice [lambda x {expr {$x ** 2}}]] [iota 15]]
puts [total [filter [lambda x {expr {$x % 2}}] [iota 99]]]
puts "[* {*}[iota 20]] [max {*}[iota 5]] [< {*}[iota 5]]"
