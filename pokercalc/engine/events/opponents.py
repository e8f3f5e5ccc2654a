"""Counting the opponents' hands along with the player's cards.

Hands are sorted into kinds by the ranges that they are in. Rather than deal every seat, we count
the ways to mark some hands of each kind that share no card with each other or with the player.
Inclusion-exclusion turns those counts into the number of deals with exactly so many of each kind.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from math import comb, perm
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pokercalc.cards.card import Card
from pokercalc.engine.events.diagram import MAX_LEVEL, Budget, Diagram, TooLarge
from pokercalc.engine.events.experiment import Layout, seatings
from pokercalc.engine.events.syntax import Ints, Term

# The cost of one step in plain Python, in the budget's branches.
_STEP_COST = 10

Counts: TypeAlias = NDArray[Any]  # of 64 bits while they fit, then of Python's integers
Hands: TypeAlias = tuple[int, ...]  # how many of each kind
# The marked cards that wait for a partner, and the hands that are complete.
_Marking: TypeAlias = tuple[tuple[int, ...], Hands]
# By two cards in deck order: the kind of their hand, from 1, or 0 if it is never marked.
_Partners: TypeAlias = Sequence[tuple[int, ...]]


class _Steps(NamedTuple):
    """How markings change at one card, each row being (before, after, ways)."""

    unmarked: Ints
    marked: Ints
    width: int  # the number of markings after it


def count_with_opponents(
    diagram: Diagram, layout: Layout, terms: Sequence[Term], seats: int, budget: Budget
) -> Iterator[tuple[list[int], list[int]]]:
    """Each combination of the terms' values, with its number of deals at each leaf."""
    memberships = {
        pair: tuple(pair in term.combos for term in terms)
        for pair in combinations(layout.unseen, 2)
    }
    # The commonest kind is never marked: it is what the other seats hold.
    commonest, *kinds = (kind for kind, _ in Counter(memberships.values()).most_common())
    numbers = {kind: number for number, kind in enumerate([commonest, *kinds])}
    partners = [
        tuple(numbers[memberships.get((first, second), commonest)] for second in layout.cards)
        for first in layout.cards
    ]
    steps, endings = _markings(layout.cards, partners, len(kinds), seats, budget)
    marked = _count_markings(diagram, steps, budget).astype(object)
    at_least = {
        hands: marked[:, ending]
        * (perm(seats, sum(hands)) * seatings(layout.spare - 2 * sum(hands), seats - sum(hands)))
        for ending, hands in enumerate(endings)
    }
    for hands, counts in _exactly(at_least, len(kinds), budget).items():
        held = np.array([seats - sum(hands), *hands]) @ np.array([commonest, *kinds])
        yield held.tolist(), counts.tolist()


def _markings(
    cards: Sequence[Card], partners: _Partners, kinds: int, seats: int, budget: Budget
) -> tuple[list[_Steps], list[Hands]]:
    """The steps at each card, and the hands of each finished marking."""
    markings: list[_Marking] = [((), (0,) * kinds)]
    steps = []
    for card in range(len(cards)):
        stand_ins = _stand_ins(partners, card)
        following: dict[_Marking, int] = {}
        rows: tuple[list[tuple[int, int, int]], ...] = ([], [])
        budget.spend(_STEP_COST * sum(2 + len(set(waiting)) for waiting, _ in markings))
        for before, marking in enumerate(markings):
            for is_marked, (waiting, hands), ways in _moves(marking, card, partners, seats):
                waiting = tuple(sorted([stand_ins[held] for held in waiting]))
                if not waiting or waiting[0] >= 0:
                    after = following.setdefault((waiting, hands), len(following))
                    rows[is_marked].append((before, after, ways))
        unmarked, marked = (np.array(part, np.int64).reshape(-1, 3) for part in rows)
        steps.append(_Steps(unmarked, marked, len(following)))
        markings = list(following)
    return steps, [hands for _, hands in markings]


def _stand_ins(partners: _Partners, last: int) -> list[int]:
    """For each card so far, the first with the same later partners, or -1 if it has none."""
    firsts: dict[tuple[int, ...], int] = {}
    later = (row[last + 1 :] for row in partners[: last + 1])
    return [firsts.setdefault(row, card) if any(row) else -1 for card, row in enumerate(later)]


def _moves(
    marking: _Marking, card: int, partners: _Partners, seats: int
) -> Iterator[tuple[bool, _Marking, int]]:
    """Leave a card alone, start a hand with it, or finish one: whether marked, result, ways."""
    waiting, hands = marking
    yield False, marking, 1
    if len(waiting) + sum(hands) < seats:
        yield True, ((*waiting, card), hands), 1
    for held in set(waiting):
        if kind := partners[held][card]:
            place = waiting.index(held)
            more = (*hands[: kind - 1], hands[kind - 1] + 1, *hands[kind:])
            yield True, (waiting[:place] + waiting[place + 1 :], more), waiting.count(held)


def _count_markings(diagram: Diagram, steps: Sequence[_Steps], budget: Budget) -> Counts:
    """For each leaf and finished marking, the ways to have both with no card in common."""
    stages = list(zip(diagram.levels, steps, strict=True))
    sizes = [level.size * len(s.unmarked) + len(level) * len(s.marked) for level, s in stages]
    if max(sizes) > 2 * MAX_LEVEL:
        raise TooLarge
    budget.spend(sum(sizes) // 4)
    counts: Counts = np.ones((1, 1), np.int64)
    for level, step in stages:
        # One card multiplies the total by less than 16: four zones, nine partners and two more.
        if counts.dtype != object and counts.sum() >= 2**59:
            counts = counts.astype(object)
        following = np.zeros((level.max() + 1) * step.width, counts.dtype)
        # A card can be marked only on the first branch, where the player does not get it.
        moves = [(level[:, 0], step.marked), *((branch, step.unmarked) for branch in level.T)]
        for branch, rows in moves:
            nodes = np.flatnonzero(branch >= 0)
            before, after, ways = rows.T
            targets = branch[nodes, None] * step.width + after
            np.add.at(following, targets.ravel(), (counts[nodes][:, before] * ways).ravel())
        counts = following.reshape(-1, step.width)
    return counts


def _exactly(counts: dict[Hands, Counts], kinds: int, budget: Budget) -> dict[Hands, Counts]:
    """Undo, kind by kind, the counting of a deal once for each way to mark it."""
    for kind in range(kinds):
        undone: dict[Hands, Any] = defaultdict(int)
        for hands, count in counts.items():
            budget.spend((_STEP_COST + len(count)) * (hands[kind] + 1))
            for held in range(hands[kind] + 1):
                factor = (-1) ** (hands[kind] - held) * comb(hands[kind], held)
                undone[(*hands[:kind], held, *hands[kind + 1 :])] += factor * count
        counts = undone
    return counts
