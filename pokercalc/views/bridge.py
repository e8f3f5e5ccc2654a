"""Bridge hands and tricks."""

from __future__ import annotations

from collections.abc import Sequence

from pokercalc.cards.card import SUIT_NAMES, SUITS, Card
from pokercalc.games.bridge import PLAYERS, BridgeDeal
from pokercalc.views.document import Block, Heading, Styled, Table, Text, joined


def trump_text(trump: int | None) -> str:
    return "no trumps" if trump is None else f"{SUIT_NAMES[trump]} are trumps"


def trick_line(cards: Sequence[Card], winner: int, trump: int | None) -> Text:
    card = cards[winner]
    why = "trump" if card.suit == trump else "card of the suit led"
    return [Styled(f"player {winner + 1} wins", "strong"), " with ", card, f", the highest {why}"]


def _hand(cards: Sequence[Card]) -> Text:
    suits = (
        sorted((card for card in cards if card.suit == suit), reverse=True)
        for suit in reversed(range(len(SUITS)))
    )
    return joined((joined(suit) for suit in suits if suit), "   ")


def deal_view(deal: BridgeDeal) -> list[Block]:
    players = [f"player {number}" for number in range(1, PLAYERS + 1)]
    tricks: list[list[Text]] = [
        [number, trick.leader + 1, *trick.cards, trick.winner + 1]
        for number, trick in enumerate(deal.tricks, 1)
    ]
    hands: list[list[Text]] = [
        [player + 1, _hand(hand), deal.scores[player]] for player, hand in enumerate(deal.hands)
    ]
    first, second = sum(deal.scores[::2]), sum(deal.scores[1::2])
    return [
        Heading(f"Bridge, {trump_text(deal.trump)}"),
        Table(["trick", "lead", *players, "winner"], tricks),
        "",
        Table(["player", "hand", "tricks"], hands),
        Styled(f"players 1 and 3 take {first}, players 2 and 4 take {second}", "strong"),
    ]
