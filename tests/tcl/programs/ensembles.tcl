namespace eval stack {
    namespace export push pop size
    namespace ensemble create
    variable items {}
    proc push {item args} {variable items; lappend items $item {*}$args; return}
    proc pop {} {
        variable items
        if {![size]} {return -code error -errorcode {STACK EMPTY} "stack is empty"}
        set top [lindex $items end]
        set items [lrange $items 0 end-1]
        return $top
    }
    proc size {} {variable items; llength $items}
}
stack push 1 2 {3 4}
puts "[stack pop] [stack si]"
foreach call {{stack p} {stack push} {stack pop 1} {stack pop; stack pop; stack pop}} {
    catch $call message; puts $message
}
puts $errorCode
proc account {name balance} {
    namespace eval ::accounts::$name [list variable balance $balance]
    namespace eval ::accounts::$name {
        proc add n {variable balance; incr balance $n}
        proc close {} {namespace delete [namespace current]}
    }
    namespace eval ::accounts::$name [list namespace ensemble create -command ::$name -subcommands {add close}]
}
puts [account ann 100]
puts [ann add 50]
ann close
puts [info commands ann]<
proc ::tcl::dict::getdef {d key default} {expr {[dict exists $d $key] ? [dict get $d $key] : $default}}
namespace ensemble configure dict -map [dict merge [namespace ensemble configure dict -map] {getdef ::tcl::dict::getdef}]
for {set i 0} {$i < 20} {incr i} {dict set seen [expr {$i % 3}] $i; append out [dict getdef $seen 2 -]}
puts $out
