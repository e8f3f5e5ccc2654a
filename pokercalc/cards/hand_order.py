"""Starting hands from best to worst against one random hand, by the lowest rank in the deck."""

HAND_ORDER = {
    0: """
        AA KK QQ JJ TT 99 88 AKs AQs AJs AKo 77 ATs KQs AQo A9s KJs AJo A8s KTs KQo ATo 66 A7s
        K9s QJs KJo A9o A6s K8s QTs KTo A8o A5s K7s Q9s QJo K9o A7o 55 A4s K6s Q8s JTs QTo K8o
        A6o A3s K5s Q7s J9s Q9o K7o A5o A2s K4s Q6s J8s JTo Q8o K6o A4o 44 K3s Q5s J7s T9s J9o
        Q7o K5o A3o K2s Q4s J6s T8s J8o Q6o K4o A2o Q3s J5s T7s T9o J7o Q5o K3o 33 Q2s J4s T6s
        98s T8o J6o Q4o K2o J3s T5s 97s T7o J5o Q3o J2s T4s 96s 98o T6o J4o Q2o 22 T3s 95s 87s
        97o T5o J3o T2s 94s 86s 96o T4o J2o 93s 85s 87o 95o T3o 92s 84s 76s 86o 94o T2o 83s 75s
        85o 93o 82s 74s 76o 84o 92o 73s 65s 75o 83o 72s 64s 74o 82o 63s 65o 73o 62s 54s 64o 72o
        53s 63o 52s 54o 62o 43s 53o 42s 52o 43o 32s 42o 32o
    """,
    4: """
        AA KK QQ JJ TT 99 88 AKs AQs AJs AKo 77 ATs KQs AQo A9s KJs AJo A8s KTs KQo ATo 66 A7s
        K9s QJs KJo A9o A6s K8s QTs KTo A8o K7s Q9s QJo K9o A7o K6s Q8s JTs QTo K8o A6o Q7s J9s
        Q9o K7o Q6s J8s JTo Q8o K6o J7s T9s J9o Q7o J6s T8s J8o Q6o T7s T9o J7o T6s 98s T8o J6o
        97s T7o 96s 98o T6o 87s 97o 86s 96o 87o 76s 86o 76o
    """,
}
