"""A recorded hand, in the one form that every format is read into."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from fractions import Fraction
from typing import NamedTuple

from pokercalc.cards.card import Card
from pokercalc.cards.notation import parse_cards
from pokercalc.errors import CalcError
from pokercalc.games.referee import Setup


class Step(NamedTuple):
    """A player's move, or a street of the board."""

    place: str  # where the history says so, for messages
    verb: str  # fold, check, call, check or call, wager (to a total), or board
    player: int = 0
    amount: Fraction = Fraction(0)
    cards: Sequence[Card] = ()


class Listed(NamedTuple):
    """An entry of the list of final stacks: a player, or a seat that sat the hand out."""

    name: str
    player: int | None
    stack: Fraction = Fraction(0)


class Record(NamedTuple):
    """Players count from 0, from the left of the button."""

    setup: Setup
    blinds: Sequence[Fraction]  # the table's, which a short stack may not have covered
    ante: Fraction
    names: Sequence[str]
    hands: Sequence[Sequence[Card]]  # the hole cards that are ever seen
    steps: Sequence[Step]
    mucked: Collection[int]
    listing: Sequence[Listed]
    stated_stacks: Sequence[Fraction] | None  # the result, if the history gives it
    stated_rake: Fraction | None = None
    notes: Sequence[str] = ()


def cards_at(text: str, place: str) -> list[Card]:
    try:
        return parse_cards(text)
    except CalcError as error:
        raise CalcError(f"{place}: {error.message}") from None


def reveal(hand: list[Card], seen: Sequence[Card], size: int, place: str) -> None:
    """Add cards that were dealt or shown to what is known of a hand."""
    hand += [card for card in seen if card not in hand]
    if len(hand) > size:
        cards = " ".join(card.code for card in hand)
        raise CalcError(f"{place}: one player would hold {cards}, but a hand is {size} cards")
