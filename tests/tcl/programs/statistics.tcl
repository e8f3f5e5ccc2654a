package require math
set pots {12.5 40 7.25 18 22}
puts [format "%.4f %.4f %.2f" [math::mean {*}$pots] [::math::sigma {*}$pots] [eval math::sum $pots]]
puts "[math::max {*}$pots] [math::choose 52 2] [math::factorial 10] [math::fibonacci 30]"
