"""Commands that bet on a hand, weigh a call, and replay a hand history."""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING

from pokercalc.commands.amounts import amount, amounts, chips, chips_value
from pokercalc.commands.call import Call
from pokercalc.commands.registry import Result, command
from pokercalc.commands.session import Session
from pokercalc.errors import CalcError, quoted
from pokercalc.exact.numbers import normal
from pokercalc.files import read_text
from pokercalc.games.deals import BETTING_HINT, HoldemTable
from pokercalc.views.document import Document

if TYPE_CHECKING:
    from pokercalc.games.betting import Betting

_THREE_SEATS = "deal -stacks {100 100 100} -blinds {1 2}"


def _table(session: Session) -> tuple[HoldemTable, Betting]:
    table = session.deal
    if not isinstance(table, HoldemTable) or table.betting is None:
        raise CalcError("betting is off", hint=BETTING_HINT)
    return table, table.betting


def _act(session: Session, call: Call) -> Result:
    """Make a move. The value is the seat to act next, or 0 once the hand is over."""
    from pokercalc.views.betting import betting_view, move_line

    table, betting = _table(session)
    size = chips(session, call.words[0], "the amount") if call.words else Fraction(0)
    move = betting.act(call.info.name, size)
    seat = betting.seat_to_act
    return Result(
        0 if seat is None else seat + 1,
        lambda: [move_line(betting, move), *betting_view(table, betting)],
    )


@command("check", examples={f"{_THREE_SEATS}; call; call; check": "1"})
def check(session: Session, call: Call) -> Result:
    """Pass the turn without betting.

    Like every move, it acts for the seat whose turn it is, and gives the seat to act next, or 0
    once the hand is over.
    """
    return _act(session, call)


@command("call", examples={f"{_THREE_SEATS}; call; stacks": "99 98 98"})
def call_bet(session: Session, call: Call) -> Result:
    """Match the highest bet, or put in the whole stack if that is less."""
    return _act(session, call)


@command("bet N", examples={f"{_THREE_SEATS}; call; call; check; bet 4; stacks": "94 98 98"})
def bet(session: Session, call: Call) -> Result:
    """Make the first bet of a street, at least the big blind."""
    return _act(session, call)


@command("raise N", examples={f"{_THREE_SEATS}; raise 6; stacks": "99 98 94"})
def raise_to(session: Session, call: Call) -> Result:
    """Raise to a total of N for this street, by at least the last bet or raise."""
    return _act(session, call)


@command("allin", examples={f"{_THREE_SEATS}; allin; stacks": "99 98 0"})
def allin(session: Session, call: Call) -> Result:
    """Bet, raise or call with the whole stack.

    If no opponent could match a raise, it only calls.
    """
    return _act(session, call)


@command("fold", examples={f"{_THREE_SEATS}; fold; fold; stacks": "99 101 100"})
def fold(session: Session, call: Call) -> Result:
    """Give up the hand rather than call."""
    return _act(session, call)


@command("stacks", examples={f"{_THREE_SEATS}; stacks": "99 98 100"})
def stacks(session: Session, call: Call) -> Result:
    """The chips of each seat, without those that it has put in the pot."""
    return Result([chips_value(stack) for stack in _table(session)[1].stacks])


def _pot_and_call(session: Session, pot_word: str, call_word: str) -> tuple[Fraction, Fraction]:
    pot, price = amount(session, pot_word, "the pot"), amount(session, call_word, "the call")
    if not pot:
        raise CalcError("the pot must be more than 0, since it includes the bet to be called")
    if price > pot:
        session.host.note("the call is more than the pot, which should include the bet faced")
    return pot, price


@command("potodds POT CALL", examples={"potodds 150 50": "1/4"})
def potodds(session: Session, call: Call) -> Result:
    """The equity at which a call breaks even. POT includes the bet to be called."""
    from pokercalc.views.pricing import pot_odds_view

    pot, price = _pot_and_call(session, *call.words)
    return Result(normal(price / (pot + price)), lambda: pot_odds_view(pot, price))


@command("ev EQUITY POT CALL", examples={"ev 9/46 150 50": "-250/23", "ev 40% 150 50": "30"})
def ev(session: Session, call: Call) -> Result:
    """The chips that a call gains on average over a fold, if there is no more betting.

    EQUITY is the caller's share of the final pot, and POT includes the bet to be called.
    """
    from pokercalc.views.pricing import call_value_view

    equity = session.fraction(call.words[0], "the equity")
    if not 0 <= equity <= 1:
        hint = "a percentage needs its sign: 35%" if 1 < equity <= 100 else ""
        raise CalcError(f"an equity is from 0 to 1, and {quoted(call.words[0])} is not", hint=hint)
    pot, price = _pot_and_call(session, *call.words[1:])
    gain = equity * (pot + price) - price
    needed = price / (pot + price)
    return Result(normal(gain), lambda: call_value_view(gain, equity, needed, session.precision))


@command(
    "icm STACKS PAYOUTS",
    examples={"icm {5000 3000 2000} {50 30 20}": "1075/28 131/4 202/7"},
    exports=True,
)
def icm(session: Session, call: Call) -> Result:
    """What each stack is worth in prize money, by the Independent Chip Model.

    PAYOUTS lists the prizes from first place down. As Malmuth and Harville model it, each place
    goes to one of the players still unplaced, with chances in proportion to their chips.
    """
    from pokercalc.games.icm import prize_equities
    from pokercalc.views.pricing import icm_view

    held = amounts(session, call.words[0], "a stack")
    payouts = amounts(session, call.words[1], "a payout")
    if not payouts:
        raise CalcError("icm needs at least one payout")
    prizes = prize_equities(held, payouts)
    return Result([normal(p) for p in prizes], lambda: icm_view(held, prizes, session.precision))


@command("replay FILE ?N?", examples={"replay examples/side-pot.phh": None}, exports=True)
def replay(session: Session, call: Call) -> Result:
    """Play through a hand history, with equities and pot odds, and give the final stacks.

    FILE is in PHH or is the text that PokerStars saves. N picks a hand from a file of several.
    The stacks come in the order in which the file lists the players.
    """
    from pokercalc.games.history.replay import Replay, read_history

    path = call.words[0]
    number = session.whole(call.words[1], "the hand's number", 1, 10**9) if call.words[1:] else 1
    text = read_text(path)
    try:
        record, count = read_history(text, number)
        hand = Replay(record)
    except CalcError as error:
        raise type(error)(f'cannot replay "{path}": {error.message}', hint=error.hint) from None
    notes = list(hand.notes)
    if count > 1 and not call.words[1:]:
        notes.append(f'this is hand 1 of {count}; "replay FILE N" picks another')

    def display() -> Document:
        from pokercalc.views.replay import replay_view

        return replay_view(hand, notes)

    return Result([chips_value(stack) for stack in hand.listed_stacks], display, "; ".join(notes))
