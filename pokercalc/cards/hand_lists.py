"""Lists of hands as people save them, one deal a line."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple, TextIO

from pokercalc.cards.card import Card
from pokercalc.cards.notation import CARD_PATTERN, parse_cards
from pokercalc.errors import CalcError, LimitError

MAX_LINE = 10_000
_CARD = re.compile(CARD_PATTERN)
_CARD_WORD = re.compile(rf"(?<!\w){CARD_PATTERN}+(?!\w)")
_COMMENT = re.compile(r"#(?![,;\t]| ?\|)|```")  # `#,hero,villain` is a header
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
# `Hand 7:` or a row number before the cards.
_LABEL = re.compile(r'\s*(?:"?\d+"?[.)]?[\s,;|]+|[^\W\d]{3,} ?#?\d*:)')
# From the mark that parts hands most surely to the one that least does.
_SEPARATORS = (r'"\s*[,;\t]\s*"|[|/{}\[\]()]', ";", "\t", ",", r"\s\s", r"\s")


class Deal(NamedTuple):
    hands: list[list[Card]]
    board: list[Card]


def is_heading(line: str) -> bool:
    """Whether a line is words, not a slip in typing cards."""
    if sum(len(parse_cards(word, repeats=True)) for word in _CARD_WORD.findall(line)) >= 3:
        return False
    in_cards = sum(map(len, _CARD.findall(line)))
    return 2 * in_cards <= sum(map(str.isalnum, line)) or (
        not re.search(r"[\d\W]", line.strip()) and in_cards < 6
    )


def deal_lines(stream: TextIO) -> Iterator[tuple[int, str]]:
    """Each line that is not blank or a comment, with its number."""
    for number in count(1):
        line = stream.readline(MAX_LINE + 1)
        if not line:
            return
        if len(line) > MAX_LINE:
            raise LimitError(f"line {number} is past the limit of {MAX_LINE} characters")
        content = line.strip(' \t\n,;|"\u00a0\ufeff\x1a')
        if content and not _COMMENT.match(content) and content.strip("-:|+= "):
            yield number, (_COLOUR_CODE.sub("", line) if "\x1b" in line else line).rstrip("\n")


def unlabelled(line: str) -> str:
    """A line without the label before its cards or the comment after them."""
    label = _LABEL.match(line)
    return line[label.end() if label else 0 :].partition(" # ")[0]


def read_deal(line: str, hole_size: int, board: list[Card]) -> Deal:
    """The hands and board of a line; `board` is one given for every line."""
    line = re.sub(r"(?i)\bvs?\b\.?|\bboard\b:?|\s-\s", "|", line)
    cards = parse_cards(line)
    for depth in range(1, len(_SEPARATORS) + 1):
        parts = re.split("|".join(_SEPARATORS[:depth]), line)
        if len(parts) > 1:
            groups = [group for group in map(parse_cards, parts) if group]
            if deal := _grouped(groups, hole_size, board):
                return deal
            if depth == 1 and len(groups) > 1 and not any(map(_may_hold_hands, parts)):
                raise _unclear(len(cards))
    if len({len(group) for group in map(parse_cards, re.split(r"[\s,;|]", line)) if group}) > 1:
        raise _unclear(len(cards))
    return _ungrouped(cards, hole_size, board)


def _may_hold_hands(part: str) -> bool:
    return len(parse_cards(part)) == 1 or bool(
        re.search(rf"{CARD_PATTERN}{{2}}[\s,;]+\w|[,;\t]", part)
    )


def _grouped(groups: list[list[Card]], hole_size: int, board: list[Card]) -> Deal | None:
    sizes = {len(group) for group in groups}
    if len(groups) < 2:
        return None
    if board:
        return Deal(groups, board) if sizes == {hole_size} else None
    if hole_size == 2 and len(sizes) == 1 and sizes <= {5, 6, 7}:
        return Deal(groups, [])
    # The board comes first or last, whole or street by street.
    for ordered in (groups, groups[::-1]):
        players = next(
            (n for n, group in enumerate(ordered) if len(group) != hole_size), len(ordered)
        )
        rest = [card for group in ordered[players:] for card in group]
        if (
            players >= 2
            and 3 <= len(rest) <= 5
            and all(len(group) != 2 for group in ordered[players:])
        ):
            return Deal(groups[:players] if ordered is groups else groups[-players:], rest)
    return None


def _ungrouped(cards: list[Card], hole_size: int, board: list[Card]) -> Deal:
    """Cards with nothing to show where a hand ends: read only if their number leaves no doubt."""

    def cut(held: list[Card], size: int, shared: list[Card]) -> list[Deal]:
        hands = [held[start : start + size] for start in range(0, len(held), size)]
        return [Deal(hands, shared)] if len(hands) >= 2 and len(held) % size == 0 else []

    if board:
        readings = cut(cards, hole_size, board)
    else:
        readings = cut(cards[:-5], hole_size, cards[-5:])
        readings += cut(cards, 5, []) if hole_size == 2 else []
    if len(readings) != 1:
        raise _unclear(len(cards))
    return readings[0]


def _unclear(cards: int) -> CalcError:
    return CalcError(
        f"cannot tell the hands apart among these {cards} cards",
        hint='give whole hands of one size, or hole cards and a board: "AsKs | QdQh | 2c7d9h3s4d"',
    )
