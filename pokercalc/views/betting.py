"""The chips on a table: stacks, pots, moves and the price of a call."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

from pokercalc.exact import forms
from pokercalc.games.chips import chips_text
from pokercalc.games.deals import HoldemTable
from pokercalc.views.deal import board_cards, face_down_remark
from pokercalc.views.document import Block, Figure, Styled, Table, Text, joined
from pokercalc.views.hands import hand_name, seats_phrase
from pokercalc.views.numbers import percent_figure

if TYPE_CHECKING:
    from pokercalc.games.betting import Betting
    from pokercalc.games.referee import Move, Price


def chips_figure(amount: Fraction) -> Figure:
    return Figure(chips_text(amount), int(amount) if amount.denominator == 1 else None)


def change_figure(change: Fraction) -> Figure:
    style = "good" if change > 0 else "bad" if change else ""
    return Figure("+" * (change > 0) + chips_text(change), chips_figure(change).exact, style)


def move_text(move: Move) -> str:
    """`folds`, `calls 4` or `raises to 20, all in`."""
    size = f"{'to ' * (move.verb == 'raise')}{chips_text(move.amount)}" if move.amount else ""
    return f"{move.verb}s {size}".strip() + ", all in" * move.all_in


def move_line(betting: Betting, move: Move) -> Text:
    return Styled(f"seat {betting.seats[move.player] + 1} {move_text(move)}", "strong")


def betting_view(table: HoldemTable, betting: Betting) -> list[Block]:
    """Everything that the next player needs, or how the hand ended."""
    if betting.finished:
        return [_result_table(table, betting), board_cards(table), *status_lines(betting)]
    equities = table.equities()
    bets = betting.by_seat(betting.referee.bets)
    rows: list[list[Text]] = [
        [
            seat + 1,
            joined(table.hands[seat]),
            chips_figure(stack),
            chips_figure(bets[seat]) if bets[seat] else "",
            percent_figure(equities[seat]) if seat in equities else "",
            Styled(", ".join(betting.stakes.positions(seat) + standing(table, seat)), "dim"),
        ]
        for seat, stack in enumerate(betting.stacks)
    ]
    return [
        Table(("seat", "cards", "stack", "bet", "equity", "position"), rows),
        [board_cards(table), face_down_remark(table)],
        *status_lines(betting, equities),
    ]


def table_status(table: HoldemTable) -> list[Block]:
    """The stacks, the pot and whose turn it is; nothing if betting is off."""
    if table.betting is None:
        return []
    stacks = " ".join(map(chips_text, table.betting.stacks))
    return [[Styled("stacks ", "dim"), stacks], *status_lines(table.betting)]


def standing(table: HoldemTable, seat: int) -> list[str]:
    """Why a seat has no more moves to make, if it has none."""
    if seat in table.folded:
        return ["folded" if table.hands[seat] else "out"]
    return ["all in"] if table.betting and not table.betting.stacks[seat] else []


def status_lines(betting: Betting, equities: Mapping[int, Fraction] | None = None) -> list[Text]:
    """The pot and the next player's choice, or who won each pot."""
    referee, seat = betting.referee, betting.seat_to_act
    if seat is None:
        return _award_lines(betting)
    pots = [chips_text(pot) for pot, _ in referee.pots]
    when = " before these bets" * any(referee.bets)
    split = f" (main {pots[0]}, side {' and '.join(pots[1:])}{when})" if pots[1:] else ""
    lines: list[Text] = [
        [Styled("pot ", "dim"), chips_text(referee.pot), split],
        [Styled(f"seat {seat + 1} to act", "strong"), f": {referee.options}"],
    ]
    if price := referee.price:
        offer = f"calling {chips_text(price.call)} to win {chips_text(price.pot)}"
        needs = f"{offer} needs {forms.percent(price.break_even)} equity"
        if not equities:
            return [*lines, needs]
        has = f"{needs}; seat {seat + 1} has "
        if (share := betting.share_after_call()) is None:
            return [*lines, [has, _judged(equities[seat], price)]]
        return [
            *lines,
            has + forms.percent(equities[seat]),
            ["with fewer rivals for the side pot, its share is ", _judged(share, price)],
        ]
    return lines


def _judged(share: Fraction, price: Price) -> Text:
    return Styled(forms.percent(share), "good" if share >= price.break_even else "bad")


def _result_table(table: HoldemTable, betting: Betting) -> Table:
    def outcome(seat: int) -> Text:
        if seat in table.folded:
            return Styled(standing(table, seat)[0], "dim")
        return hand_name(table.score(seat), table.game) if len(table.live_seats) > 1 else ""

    rows: list[list[Text]] = [
        [
            seat + 1,
            joined(table.hands[seat]),
            chips_figure(stack),
            change_figure(stack - betting.stakes.stacks[seat]),
            outcome(seat),
        ]
        for seat, stack in enumerate(betting.stacks)
    ]
    return Table(("seat", "cards", "stack", "change", "hand"), rows)


def _award_lines(betting: Betting) -> list[Text]:
    folds = {move.player for move in betting.moves if move.verb == "fold"}
    left = [seat for player, seat in enumerate(betting.seats) if player not in folds]
    if len(left) == 1:
        return [[Styled(f"seat {left[0] + 1} wins", "strong"), ": the others folded"]]
    awards = [betting.by_seat(award) for award in betting.referee.awards]
    names = ["pot"] if len(awards) == 1 else ["main pot", *["side pot"] * (len(awards) - 1)]
    return [_award_line(name, award) for name, award in zip(names, awards, strict=True)]


def _award_line(pot: str, award: Sequence[Fraction]) -> Text:
    winners = [seat + 1 for seat, amount in enumerate(award) if amount]
    verb = "split" if winners[1:] else "wins"
    total = chips_text(sum(award, Fraction(0)))
    odd = len({amount for amount in award if amount}) > 1
    remark = f", with the odd chips to seat {award.index(max(award)) + 1}" if odd else ""
    return [Styled(f"{seats_phrase(winners)} {verb}", "strong"), f" the {pot} of {total}{remark}"]
