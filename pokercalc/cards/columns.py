"""What the header of a list of hands says about its columns."""

from __future__ import annotations

import csv
import re

from pokercalc.cards.notation import is_cards
from pokercalc.errors import CalcError, quoted

# Only a column with such a name is passed over: any other may hold a mistyped card.
_REMARK = re.compile(
    r"(?i)(?:note|remark|comment|description|label|name|id|date|time|result|expected|winner"
    r"|category|type|kind|rank|pot|stake)s?"
)
_BOARD = re.compile(
    r"(?i)(?:board|flop|turn|river|community|table)[\s_-]*(?:cards?)?[\s_-]*\d?|b\d"
)


class Columns:
    def __init__(self, header: str, hole_size: int) -> None:
        self._delimiter = max("\t;|,", key=header.count)
        self._hole_size = hole_size
        self._names = self._cells(header)
        self._has_board = any(map(_BOARD.fullmatch, self._names))
        self.matter = len(self._names) > 1

    def _cells(self, line: str) -> list[str]:
        return [cell.strip() for cell in next(csv.reader([line], delimiter=self._delimiter))]

    def cards(self, line: str) -> str:
        """A row without its remarks, and with any board last."""
        cells = self._cells(line)
        if len(cells) > len(self._names) and not any(cells[len(self._names) :]):
            del cells[len(self._names) :]
        if len(cells) != len(self._names) and not self._has_board:
            return line  # the header was only a title
        if len(cells) > len(self._names) or len(cells) == 1:
            return line
        named = [pair for pair in zip(self._names, cells, strict=False) if pair != ("", "")]
        board = [cell for name, cell in named if _BOARD.fullmatch(name)]
        held = [pair for pair in named if not any(k.fullmatch(pair[0]) for k in (_BOARD, _REMARK))]
        while held and not held[-1][1]:
            held.pop()
        if empty := [name for name, cell in held if not cell]:
            raise CalcError(f"the column {quoted(empty[0])} is empty")
        hands = [cell for _, cell in held]
        if not any(board):
            return self._delimiter.join(f'"{c}"' if self._delimiter in c else c for c in hands)
        hands = [cell for cell in hands if not cell.isdigit()]  # row numbers
        if all(is_cards(cell, 1) for cell in hands):
            starts = range(0, len(hands), self._hole_size)
            hands = [" ".join(hands[start : start + self._hole_size]) for start in starts]
        return " | ".join([*hands, " ".join(board)])
