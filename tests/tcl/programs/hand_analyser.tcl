package require Tcl 8.5
namespace eval poker {
    namespace export analyse
    variable faces {2 3 4 5 6 7 8 9 10 j q k a}
    proc analyse {hand} {
        variable faces
        if {[llength [lsort -unique $hand]] != 5} {return -code error "invalid hand: $hand"}
        foreach card $hand {
            if {![regexp {^(10|[2-9jqka])([♥♦♣♠])$} $card -> face suit]} {
                throw {POKER CARD} "no such card: $card"
            }
            dict incr counts [lsearch -exact $faces $face]
            incr suits($suit)
        }
        set ranks [lsort -integer [dict keys $counts]]
        set run [expr {[llength $ranks] == 5 &&
            ([lindex $ranks end] - [lindex $ranks 0] == 4 || $ranks eq {0 1 2 3 12})}]
        set flush [expr {[array size suits] == 1}]
        switch -glob -- $run$flush:[join [lsort -decreasing [dict values $counts]] ""] {
            11:* {return straight-flush}
            *:41 {return four-of-a-kind}
            *:32 {return full-house}
            01:* {return flush}
            10:* {return straight}
            *:3* {return three-of-a-kind}
            *:22? {return two-pair}
            *:2* {return one-pair}
            default {return high-card}
        }
    }
}
namespace import poker::*
foreach hand {
    "2♥ 2♦ 2♣ k♣ q♦" "2♥ 5♥ 7♦ 8♣ 9♠" "a♥ 2♦ 3♣ 4♣ 5♦" "2♥ 3♥ 2♦ 3♣ 3♦"
    "10♥ j♥ q♥ k♥ a♥" "4♥ 4♠ k♠ 5♦ 10♠" "q♣ q♣ 7♣ 6♣ 4♣" "1♣ q♣ 7♣ 6♣ 4♣"
} {
    try {
        puts [format "%-18s %s" $hand [analyse $hand]]
    } trap POKER message {
        puts "card: $message"
    } on error {message options} {
        puts "[dict get $options -errorcode]: $message"
    }
}
