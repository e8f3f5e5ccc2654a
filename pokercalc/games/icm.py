"""Tournament chips as prize money, by the Independent Chip Model of Malmuth and Harville.

In the model, a player finishes ahead of all of some rivals with the chance
`stack / (stack + their stacks)`. Inclusion-exclusion over the sets of rivals turns those chances
into the chance of each place, with 2**n terms where the orders of finishing number n!.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations
from math import comb, lcm

from pokercalc.errors import CalcError, LimitError

MAX_PLAYERS = 200
MAX_TERMS = 120_000  # enough for 14 players who are all paid, or 60 with three places paid
MAX_CHIP_BITS = 64


def prize_equities(stacks: Sequence[Fraction], payouts: Sequence[Fraction]) -> list[Fraction]:
    """Each player's expected prize. Players with no chips share the last places."""
    if len(payouts) > len(stacks):
        raise CalcError(f"there are more payouts ({len(payouts)}) than stacks ({len(stacks)})")
    if not any(stacks):
        raise CalcError("at least one stack must have chips")
    scale = lcm(*(stack.denominator for stack in stacks))
    playing = [int(stack * scale) for stack in stacks if stack]
    paid = payouts[: len(playing)]
    _require_quick(playing, len(paid))
    weights = _weights(len(playing) - 1, paid)
    worth = {stack: _equity(stack, playing, weights) for stack in set(playing)}
    if busted := len(stacks) - len(playing):
        worth[0] = Fraction(sum(payouts[len(playing) :]), busted)
    return [worth[int(stack * scale)] for stack in stacks]


def _require_quick(stacks: Sequence[int], paid: int) -> None:
    if len(stacks) > MAX_PLAYERS:
        raise LimitError(f"{len(stacks)} stacks are past the limit of {MAX_PLAYERS}")
    if sum(stacks).bit_length() > MAX_CHIP_BITS:
        raise LimitError(f"the chips in play are past the limit of 2**{MAX_CHIP_BITS}")
    if len(stacks) * sum(comb(len(stacks) - 1, free) for free in range(paid)) > MAX_TERMS:
        raise LimitError(
            f"{len(stacks)} players with {paid} places paid are past the limit of exact ICM",
            hint="it takes 14 players with every place paid, or 60 with three places paid",
        )


def _weights(rivals: int, payouts: Sequence[Fraction]) -> list[Fraction]:
    """What a chance of beating all but 0, 1, 2... chosen rivals adds to the expected prize."""
    return [
        sum(
            (
                payouts[place] * (-1) ** (place - free) * comb(rivals - free, place - free)
                for place in range(free, len(payouts))
            ),
            Fraction(0),
        )
        for free in range(len(payouts))
    ]


def _equity(stack: int, stacks: Sequence[int], weights: Sequence[Fraction]) -> Fraction:
    rivals, total = list(stacks), sum(stacks)
    rivals.remove(stack)
    terms = [
        weight * Fraction(sets, total - chips)
        for free, weight in enumerate(weights)
        for chips, sets in Counter(map(sum, combinations(rivals, free))).items()
    ]
    # Adding in pairs keeps the denominators small for as long as possible.
    while len(terms) > 1:
        terms = [sum(terms[first : first + 2], Fraction(0)) for first in range(0, len(terms), 2)]
    return stack * sum(terms, Fraction(0))
