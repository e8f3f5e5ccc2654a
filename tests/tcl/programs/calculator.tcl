proc rpn tokens {
    set stack {}
    foreach token $tokens {
        switch -regexp -matchvar found -- $token {
            {^-?\d+$} {lappend stack $token}
            {^([-+*%])$} {
                lassign [lrange $stack end-1 end] a b
                set stack [lreplace $stack end-1 end [expr $a [lindex $found 1] $b]]
            }
            default {error "bad token \"$token\""}
        }
    }
    lindex $stack end
}
puts [rpn {13 4 * 2 - -3 *}]
puts [catch {rpn {1 x}} message]:$message
set pending ""
foreach line [list "set a \{" " 1 2" "\}" {llength $a}] {
    if {[info complete [append pending $line\n]]} {puts [eval $pending]; set pending ""}
}
