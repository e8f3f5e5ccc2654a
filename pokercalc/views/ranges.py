"""The 13×13 grid of starting hands: a range on it, or a heat map of equities."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from math import comb

from pokercalc.cards.card import DECK, RANKS, Card
from pokercalc.cards.ranges import Range
from pokercalc.cards.starting_hands import StartingHand, grid
from pokercalc.exact import forms
from pokercalc.exact.numbers import number_text
from pokercalc.views.document import HEAT_STYLES, Block, Figure, Styled, Table, Text, joined
from pokercalc.views.equity import known_cards, range_lines, wrapped
from pokercalc.views.numbers import counted

_COLUMNS = tuple(reversed(RANKS))
_WHOLE_STYLE, _PART_STYLE = HEAT_STYLES[7], HEAT_STYLES[4]
_ABSENT = "·"


def _part(hand: StartingHand, hands: Range, dead: Sequence[Card]) -> str:
    """How much of a starting hand is in a range, or "" if it is all there at full weight."""
    live = sum(high not in dead and low not in dead for high, low in hand.combos)
    weights = [hands.weights[combo] for combo in hand.combos if combo in hands.weights]
    mean = Fraction(sum(weights), len(weights))
    count = f" {len(weights)} of {live}" if len(weights) < live else ""
    return count + (f" at {forms.significant(100 * mean, 4)}%" if mean < 1 else "")


def range_view(hands: Range, dead: Sequence[Card]) -> Iterator[Block]:
    """A range that has had the dead cards taken out."""
    present = {StartingHand.of(combo) for combo in hands.weights}
    parts = {hand: _part(hand, hands, dead) for row in grid() for hand in row if hand in present}

    def cell(hand: StartingHand) -> Text:
        if hand not in parts:
            return Styled(f" {_ABSENT}", "dim")
        if parts[hand]:
            return Styled(f"{hand.name}*", _PART_STYLE)
        return Styled(hand.name, _WHOLE_STYLE)

    rows = [[cell(hand) for hand in row] for row in grid()]
    yield Table(_COLUMNS, rows, widths=[4] * len(RANKS), gap=1, headed=False)
    count, weight = len(hands.weights), Fraction(sum(hands.weights.values()))
    possible = comb(len(DECK) - len(dead), 2)
    summary: list[Text] = [Styled(counted(count, "combo"), "strong")]
    if weight != count:
        summary.append(f", {forms.significant(weight)} by weight")
    if possible:
        summary.append(f": {forms.percent(weight / possible)} of {possible}")
    yield summary
    yield from known_cards([], dead)
    yield from wrapped("* in part", [hand.name + part for hand, part in parts.items() if part], ",")


def _percentage(share: Fraction) -> str:
    """Four characters, which read as 0 or 100 only if the share is just that."""
    text = forms.fixed(100 * share, 1)
    if share in (0, 1):
        return str(100 * share)
    return {"0.0": "<0.1", "100.0": ">99"}.get(text, text)


def chart_view(
    shares: Mapping[StartingHand, Fraction], opponent: str, board: Sequence[Card]
) -> Iterator[Block]:
    worst, best = min(shares, key=shares.__getitem__), max(shares, key=shares.__getitem__)
    spread = shares[best] - shares[worst] or 1

    def heat(hand: StartingHand) -> str:
        level = int((shares[hand] - shares[worst]) / spread * len(HEAT_STYLES))
        return HEAT_STYLES[min(level, len(HEAT_STYLES) - 1)]

    def cell(hand: StartingHand) -> Text:
        if hand not in shares:
            return Figure(_ABSENT, "", "dim")
        return Figure(_percentage(shares[hand]).rjust(4), number_text(shares[hand]), heat(hand))

    def landmark(word: str, hand: StartingHand) -> Text:
        return [f"{word} ", Styled(f"{hand.name} {forms.percent(shares[hand])}", heat(hand))]

    yield from range_lines("exact equity in % against", opponent)
    yield from known_cards(board, [])
    rows = [
        [Styled(name, "dim"), *map(cell, row)] for name, row in zip(_COLUMNS, grid(), strict=True)
    ]
    yield Table(("", *_COLUMNS), rows, gap=1)
    key = Styled("suited above the diagonal", "dim")
    yield joined([landmark("best", best), landmark("worst", worst), key], "   ")
