array set worth {A 11 K 10 Q 10 J 10 T 10}
proc score hand {
    global worth
    set sum 0; set aces 0
    foreach card $hand {
        set r [string index $card 0]
        incr sum [expr {[info exists worth($r)] ? $worth($r) : $r}]
        if {$r == "A"} {incr aces}
    }
    while {$sum > 21 && $aces} {incr sum -10; incr aces -1}
    return $sum
}
set players {ann {hand {As Kd} chips 100} bob {hand {9c 7d Ah 8s} chips 50}}
dict for {name _} $players {
    dict with players $name {
        incr chips [expr {[score $hand] > 21 ? -10 : 10}]
        puts [format {%1$-5s %2$3d %3$+5d (%1$s)} $name [score $hand] $chips]
    }
}
dict update players ann a {dict lappend a hand 2c}
puts $players
