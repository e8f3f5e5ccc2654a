"""A screen of character cells that remembers what can be clicked where."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import groupby
from typing import Literal, NamedTuple

from prompt_toolkit.formatted_text import StyleAndTextTuples

from pokercalc.views.document import Styled
from pokercalc.views.terminal import to_ascii, width


class Target(NamedTuple):
    """Something to click: a tile, a button, a board card, or a seat's hole card."""

    kind: Literal["tile", "button", "board", "hole"]
    place: int
    seat: int = 0


class Box(NamedTuple):
    left: int
    top: int
    width: int
    height: int = 1

    def holds(self, x: int, y: int) -> bool:
        return 0 <= x - self.left < self.width and 0 <= y - self.top < self.height


class Canvas:
    """Styles are the names of classes, several to a cell if separated by commas."""

    def __init__(self, columns: int, rows: int, *, unicode: bool) -> None:
        self.columns, self.rows = columns, rows
        self.unicode = unicode
        self.targets: dict[Target, Box] = {}
        self._cells = [[("felt", " ")] * columns for _ in range(rows)]

    def write(self, x: int, y: int, text: str, style: str = "felt") -> int:
        """Put text on a row, as far as it fits, and give the column after it."""
        for character in text if self.unicode else to_ascii(text):
            span = width(character)
            if span and 0 <= y < self.rows and x + span <= self.columns:
                self._cells[y][x : x + span] = [(style, character), (style, "")][:span]
            x += span
        return x

    def write_line(self, x: int, y: int, line: Iterable[Styled], ground: str = "felt") -> None:
        """Put a line inside the border. One that is cut says so, or a number could mislead."""
        for piece in line:
            x = self.write(x, y, piece.text, f"{ground},{ground}-{piece.style}")
        if x >= self.columns:
            self.write(max(self.columns - 4, 0), y, "...", ground)

    def fill(self, box: Box, style: str) -> None:
        for y in range(box.top, box.top + box.height):
            self.write(box.left, y, " " * box.width, style)

    def row(self, y: int) -> StyleAndTextTuples:
        runs = groupby(self._cells[y], key=lambda cell: cell[0])
        return [(f"class:{style}", "".join(text for _, text in run)) for style, run in runs]

    def target_at(self, x: int, y: int) -> Target | None:
        return next((target for target, box in self.targets.items() if box.holds(x, y)), None)

    def neighbour(self, target: Target, right: int, down: int) -> Target:
        """The next target in a direction, or the same one at an edge."""
        if target not in self.targets:
            return next(iter(self.targets), target)
        here = self.targets[target]

        def offset(other: Target) -> tuple[int, int]:
            box = self.targets[other]
            return 2 * (box.left - here.left) + box.width - here.width, box.top - here.top

        def is_that_way(other: Target) -> bool:
            across, below = offset(other)
            return below * down > 0 if down else below == 0 and across * right > 0

        return min(
            filter(is_that_way, self.targets),
            key=lambda other: (abs(offset(other)[1]), abs(offset(other)[0])),
            default=target,
        )
