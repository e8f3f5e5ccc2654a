"""What a call costs and earns, and what a tournament stack is worth."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from pokercalc.exact import forms
from pokercalc.exact.numbers import normal, number_text
from pokercalc.views.document import Block, Styled, Table, Text, joined
from pokercalc.views.numbers import GAP, as_decimal, decimal_figure, exact_figure, percent_figure


def pot_odds_view(pot: Fraction, call: Fraction) -> list[Block]:
    needed = call / (pot + call)
    parts: list[Text] = [
        Styled(number_text(normal(needed)), "strong"),
        f"a call needs {forms.percent(needed)} equity",
    ]
    if call:
        parts.append(f"the pot lays {forms.rounded_odds(needed)}")
    return [joined(parts, GAP)]


def call_value_view(
    gain: Fraction, equity: Fraction, needed: Fraction, precision: int
) -> list[Block]:
    figure: list[Text] = [Styled(number_text(normal(gain)), "strong")]
    if gain.denominator > 1:
        figure.append(as_decimal(gain, precision))
    verdict = Styled("calling gains", "good") if gain > 0 else Styled("calling loses", "bad")
    comparison = f": equity {forms.percent(equity)}, needs {forms.percent(needed)}"
    return [[figure, GAP, verdict if gain else "calling breaks even", comparison]]


def icm_view(stacks: Sequence[Fraction], prizes: Sequence[Fraction], precision: int) -> list[Block]:
    all_chips, pool = sum(stacks), sum(prizes) or 1
    rows: list[list[Text]] = [
        [
            player,
            exact_figure(normal(stack)),
            percent_figure(stack / all_chips),
            decimal_figure(normal(prize), precision),
            percent_figure(prize / pool),
        ]
        for player, (stack, prize) in enumerate(zip(stacks, prizes, strict=True), 1)
    ]
    return [Table(("player", "stack", "of chips", "worth", "of prizes"), rows)]
