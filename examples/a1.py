"""The classroom exercise: name a five-card hand as one of six kinds."""

import pokercalc

ONE_OF_EACH = ("KsKhKc8sKd", "2h4d2d4s4c", "Qs7s2s4s5s", "3s9hTh9s9d", "7h8hKsTs8s", "2s8hThQs9d")


def evaluate(hand: str) -> str:
    """`four of a kind`, `full house`, `flush`, `three of a kind`, `pair` or, say, `Q high`."""
    return pokercalc.evaluate(hand, simple=True)


if __name__ == "__main__":
    for hand in ONE_OF_EACH:
        print(hand)
        print(evaluate(hand))
