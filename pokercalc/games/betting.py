"""Betting at a live table: whose chips are where, from one hand to the next."""

from __future__ import annotations

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from typing import TYPE_CHECKING, Any, NamedTuple

from pokerkit import HandHistory

from pokercalc.cards.card import codes
from pokercalc.errors import CalcError
from pokercalc.games.chips import WHOLE_CHIP, chips_text, smallest_chip
from pokercalc.games.referee import Move, Referee, Setup, hand_code, usual_variant

if TYPE_CHECKING:
    from pokercalc.games.deals import HoldemTable

# Marks a history whose final stacks are to be listed by seat, as `stacks` lists them.
BY_SEAT_FIELD = "_stacks_by_seat"


class Stakes(NamedTuple):
    """The chips as a hand begins."""

    stacks: Sequence[Fraction]
    blinds: Sequence[Fraction]
    button: int
    chip: Fraction

    @classmethod
    def opening(cls, stacks: Sequence[Fraction], blinds: Sequence[Fraction]) -> Stakes:
        """A first hand, with the button on the last seat that has chips."""
        playing = [seat for seat, stack in enumerate(stacks) if stack]
        if len(playing) < 2:
            raise CalcError("betting needs at least two seats with chips")
        return cls(stacks, blinds, playing[-1], smallest_chip([*stacks, *blinds]))

    def following(self, stacks: Sequence[Fraction], blinds: Sequence[Fraction]) -> Stakes:
        """The next hand, with the button on the next seat that has chips."""
        playing = [seat for seat in self.clockwise if stacks[seat]]
        if len(playing) < 2:
            raise CalcError(
                f"the game is over: seat {playing[0] + 1} has all the chips",
                hint='"deal -stacks CHIPS" starts another, and "deal -players N" one without chips',
            )
        return Stakes(stacks, blinds, playing[0], min(self.chip, smallest_chip(blinds)))

    @property
    def clockwise(self) -> list[int]:
        """The seats with chips, from the left of the button round to the button."""
        seats = range(len(self.stacks))
        return [s for s in (*seats[self.button + 1 :], *seats[: self.button + 1]) if self.stacks[s]]

    @property
    def sitting_out(self) -> list[int]:
        return [seat for seat, stack in enumerate(self.stacks) if not stack]

    def positions(self, seat: int) -> list[str]:
        """Which of the blinds and the button a seat has."""
        seats = self.clockwise
        small, big = seats[:2] if len(seats) > 2 else reversed(seats)
        holders = {"button": self.button, "small blind": small, "big blind": big}
        return [position for position, holder in holders.items() if holder == seat]


class Betting:
    """The betting of one hand. It turns up the table's board and folds its seats."""

    def __init__(self, table: HoldemTable, stakes: Stakes) -> None:
        self.stakes = stakes
        self.seats = stakes.clockwise  # the seat of each of the referee's players
        self._table = table
        self._begin()

    def _begin(self) -> None:
        stakes, nothing = self.stakes, [Fraction(0)] * len(self.seats)
        setup = Setup(
            usual_variant(self._table.game),
            stacks=[stakes.stacks[seat] for seat in self.seats],
            antes=nothing,
            blinds=[*stakes.blinds, *nothing[2:]],
            min_bet=stakes.blinds[1],
            chip=stakes.chip,
        )
        self.referee = Referee(setup)
        self.moves: list[Move] = []
        hands = [self._table.hands[seat] for seat in self.seats]
        self.referee.deal_hands(hands)
        self._actions = [
            f"d dh p{player} {hand_code(hand, self._table.game)}"
            for player, hand in enumerate(hands, 1)
        ]
        self._advance()

    def take_new_cards(self) -> None:
        """Go through the same betting again with the cards that the table now holds."""
        table, moves = self._table, self.moves
        table.face_down, table.board = table.board + table.face_down, []
        self._begin()
        for move in moves:
            self._play(move.verb, move.amount)

    @property
    def finished(self) -> bool:
        return self.referee.finished

    @property
    def seat_to_act(self) -> int | None:
        player = self.referee.actor
        return None if player is None else self.seats[player]

    def by_seat(self, amounts: Sequence[Fraction]) -> list[Fraction]:
        """The referee's list for its players, as a list for all the seats."""
        of_seat = dict(zip(self.seats, amounts, strict=True))
        return [of_seat.get(seat, Fraction(0)) for seat in range(len(self.stakes.stacks))]

    @property
    def stacks(self) -> list[Fraction]:
        return self.by_seat(self.referee.stacks)

    def share_after_call(self) -> Fraction | None:
        """The part of its pots that a call wins on average, if a side pot is among them.

        It can be far above the caller's equity, which counts the short stacks as rivals for all.
        """
        pots, seat = self.referee.pots_after_call, self.seat_to_act
        if seat is None or len(pots) < 2:
            return None
        won = (
            pot * self._table.equities([self.seats[player] for player in players])[seat]
            for pot, players in pots
        )
        return sum(won, Fraction(0)) / sum(pot for pot, _ in pots)

    def next_stakes(self, blinds: Sequence[Fraction]) -> Stakes:
        """The stakes of the next hand. If this one is unfinished, all its bets go back."""
        return self.stakes.following(self.stacks if self.finished else self.stakes.stacks, blinds)

    def refusal(self, problem: str) -> CalcError:
        """An error that goes on to say what is legal."""
        seat = self.seat_to_act
        if seat is None:
            return CalcError(f"{problem}: the hand is over", hint='"deal" starts the next one')
        return CalcError(f"{problem}: seat {seat + 1} may {self.referee.options}")

    def act(self, verb: str, amount: Fraction = Fraction(0)) -> Move:
        """Check, call, fold, go allin, or bet or raise to an amount, for the seat to act."""
        if self.finished:
            raise self.refusal("nobody is left to act")
        if verb == "allin":
            verb, amount = self._all_in()
        if problem := self._objection(verb, amount):
            raise self.refusal(problem)
        return self._play(verb, amount)

    def _all_in(self) -> tuple[str, Fraction]:
        referee, player = self.referee, self.referee.actor or 0
        options, stack = referee.options, referee.stacks[player]
        if stack == options.to_call or not referee.can_be_raised:
            # Chips that nobody can match would only come back.
            return "call" if options.to_call else "check", options.to_call
        return options.wager, stack + referee.bets[player]

    def _objection(self, verb: str, amount: Fraction) -> str:
        options = self.referee.options
        if verb == "check":
            return "cannot check facing a bet" if options.to_call else ""
        if verb in ("call", "fold"):
            return "" if options.to_call else f"cannot {verb} with no bet to face"
        if verb != options.wager:
            return "there is no bet to raise" if verb == "raise" else "there is a bet already"
        if options.least is None or options.most is None:
            return f"cannot {verb}, since {self._why_closed()}"
        wager = f"a {'raise to' if verb == 'raise' else 'bet of'} {chips_text(amount)}"
        if amount < options.least:
            return f"{wager} is too small"
        if amount > options.most:
            return f"{wager} is too large"
        if amount % self.stakes.chip:
            return f"{wager} would split a chip of {chips_text(self.stakes.chip)}"
        return ""

    def _why_closed(self) -> str:
        if self.referee.stacks[self.referee.actor or 0] == self.referee.options.to_call:
            return "a call takes the whole stack"
        if not self.referee.can_be_raised:
            return "no opponent could match it"
        return "an all-in short of a full raise does not reopen the betting"

    def _play(self, verb: str, amount: Fraction) -> Move:
        if verb == "fold":
            move, action = self.referee.fold(), "f"
            self._table.folded.add(self.seats[move.player])
        elif verb in ("check", "call"):
            move, action = self.referee.check_or_call(), "cc"
        else:
            move, action = self.referee.wager(amount), f"cbr {self._written(amount)}"
        self.moves.append(move)
        self._actions.append(f"p{move.player + 1} {action}")
        self._advance()
        return move

    def _advance(self) -> None:
        """Deal streets and show hands until a player must act or the pot is paid."""
        table, referee = self._table, self.referee
        while not referee.finished and referee.actor is None:
            if (player := referee.next_to_show) is not None:
                hand = table.hands[self.seats[player]]
                referee.show(player, hand)
                self._actions.append(f"p{player + 1} sm {hand_code(hand, table.game)}")
            else:
                cards = table.uncover(table.next_street or "river")
                referee.deal_board(cards)
                self._actions.append(f"d db {''.join(codes(cards))}")

    def _written(self, amount: Fraction) -> int | Decimal:
        # A table with cents writes them even on whole amounts, so a replay splits pots alike.
        if self.stakes.chip == WHOLE_CHIP:
            return int(amount)
        return Decimal(int(amount * 100)).scaleb(-2)

    def history(self) -> str:
        """The hand so far in PHH."""
        setup = self.referee.setup
        amounts = {
            "antes": setup.antes,
            "blinds_or_straddles": setup.blinds,
            "starting_stacks": setup.stacks,
        }
        if self.finished:
            amounts["finishing_stacks"] = self.referee.stacks
        fields: dict[str, Any] = {
            name: [self._written(amount) for amount in row] for name, row in amounts.items()
        }
        fields["min_bet"] = self._written(setup.min_bet)
        history = HandHistory(
            variant=setup.variant.code,
            actions=self._actions,
            seats=[seat + 1 for seat in self.seats],
            seat_count=len(self.stakes.stacks),
            players=[f"seat {seat + 1}" for seat in self.seats],
            user_defined_fields={BY_SEAT_FIELD: True},
            **fields,
        )
        return history.dumps() + "\n"
