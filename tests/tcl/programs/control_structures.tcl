proc do {body word test} {
    if {$word ni {while until}} {return -code error "expected while or until"}
    while 1 {
        set code [catch {uplevel 1 $body} result options]
        switch $code {
            0 - 4 {}
            3 break
            default {dict incr options -level; return -options $options $result}
        }
        if {[uplevel 1 [list expr $test]] == ($word eq "until")} break
    }
}
proc repeat {name count body} {
    upvar 1 $name i
    for {set i 0} {$i < $count} {incr i} {uplevel 1 $body}
}
proc static {name {value 0}} {
    set key [lindex [info level -1] 0],$name
    if {![info exists ::statics($key)]} {set ::statics($key) $value}
    uplevel 1 [list upvar #0 statics($key) $name]
}
proc swap {a b} {upvar $a x $b y; lassign [list $x $y] y x}
proc assert test {if {![uplevel 1 [list expr $test]]} {error "assertion failed: $test"}}
proc next_id {} {static n 100; incr n}
proc root_of n {set i 0; do {if {$i * $i >= $n} {return $i}; incr i} while 1}
set n 0
do {incr n; if {$n % 2} continue; puts -nonewline "$n "} until {$n >= 40}
repeat k 20 {puts -nonewline [next_id],}
set p 1; set q(x) 2; swap p q(x)
puts "\n$p $q(x) [root_of 1326]"
catch {assert {$p == 1}} why; puts $why
parray statics
