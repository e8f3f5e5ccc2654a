"""Type a session into the real console, and write its screen to docs/console.svg.

It needs the test extras: run `scripts/test` once, then this with `.venv/bin/python`.
"""

from __future__ import annotations

import os
import sys
import tempfile
from collections.abc import Iterator
from html import escape
from itertools import groupby
from pathlib import Path

from pyte.screens import Char, Screen

ROOT = Path(__file__).parent.parent
sys.path.insert(0, str(ROOT))

from tests.terminal import Terminal  # noqa: E402

ROWS, COLUMNS = 24, 84
CELL_WIDTH, CELL_HEIGHT = 9, 19
SESSION = (
    "C(13,1)*C(4,3)*C(12,1)*C(4,2) / C(52,5)",
    "evaluate A♠ 10♠ 7h 7d 10c Ks 2d",
    "prob flush+ -hand AsKs -board 2s7s9c",
    "equity AhKh QQ+",
)
BEING_TYPED = "odds 6/1326"


def screen() -> Screen:
    with tempfile.TemporaryDirectory() as home:
        environment = {"HOME": home, "TERM": "xterm-256color", "LANG": "C.UTF-8"}
        environment["LD_LIBRARY_PATH"] = os.environ.get("LD_LIBRARY_PATH", "")
        terminal = Terminal([], environment, home, ROWS, COLUMNS)
        try:
            for line in SESSION:
                terminal.enter(line)
                terminal.wait_for(line)
            terminal.wait_for_prompt()
            terminal.send(BEING_TYPED)
            terminal.wait_for(f"% {BEING_TYPED}")
            terminal.wait_for("The odds against")
            return terminal.display
        finally:
            terminal.close()


def shapes(display: Screen) -> Iterator[str]:
    # The emulator ignores the request for default colours, which a real terminal grants.
    paper = display.buffer[1][0].bg

    def look(cell: Char) -> tuple[str, str]:
        return cell.fg.replace("default", "000000"), cell.bg.replace("default", paper)

    yield f'<rect width="100%" height="100%" fill="#{paper}"/>'
    for row in range(ROWS):
        left, top = 0, row * CELL_HEIGHT
        for (ink, back), cells in groupby((display.buffer[row][x] for x in range(COLUMNS)), look):
            text = "".join(cell.data for cell in cells)
            width = len(text) * CELL_WIDTH
            if back != paper:
                size = f'width="{width}" height="{CELL_HEIGHT}"'
                yield f'<rect x="{left}" y="{top}" {size} fill="#{back}"/>'
            if text := text.rstrip():
                place = f'x="{left}" y="{top + 14}" textLength="{len(text) * CELL_WIDTH}"'
                yield f'<text {place} fill="#{ink}" xml:space="preserve">{escape(text)}</text>'
            left += width


def picture() -> str:
    size = f'width="{COLUMNS * CELL_WIDTH}" height="{ROWS * CELL_HEIGHT}"'
    font = 'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="15"'
    head = f'<svg xmlns="http://www.w3.org/2000/svg" {size} {font} font-weight="bold">'
    return "\n".join([head, *shapes(screen()), "</svg>\n"])


if __name__ == "__main__":
    (ROOT / "docs" / "console.svg").write_text(picture(), "utf-8")
