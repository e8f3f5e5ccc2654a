proc memoize {} {
    set call [info level -1]
    if {[info level] > 2 && [lindex [info level -2] 0] eq "memoize"} return
    if {![info exists ::memo($call)]} {set ::memo($call) [eval $call]}
    return -code return $::memo($call)
}
proc fib n {memoize; expr {$n < 2 ? $n : [fib [expr {$n - 1}]] + [fib [expr {$n - 2}]]}}
puts "[fib 90] [array size memo]"
proc gcd {a b} {if {!$b} {return $a}; tailcall gcd $b [expr {$a % $b}]}
proc ackermann {m n} {
    expr {!$m ? $n + 1 : !$n ? [ackermann [incr m -1] 1] : [ackermann [expr {$m - 1}] [ackermann $m [incr n -1]]]}
}
puts "[gcd 3744 2598960] [ackermann 2 3]"
