"""How time and memory grow with the length of a hand file."""

from __future__ import annotations

import random
import tempfile
from pathlib import Path

from benchmarks.timing import POKERCALC, Row, peak_megabytes, process_seconds
from pokercalc.cards.card import DECK, codes

LINES = 1_000_000


def hand_file(folder: str, lines: int, cards: int) -> str:
    generator, deck = random.Random(lines), codes(DECK)
    path = Path(folder, f"{lines}-{cards}.txt")
    with path.open("w") as stream:
        stream.writelines(" ".join(generator.sample(deck, cards)) + "\n" for _ in range(lines))
    return str(path)


def run() -> list[Row]:
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        for name, cards in (("evaluate", 7), ("showdown", 10)):
            short, medium, long = (
                [POKERCALC, "-e", f"{name} -file {hand_file(folder, lines, cards)}"]
                for lines in (LINES // 100, LINES // 10, LINES)
            )
            times = process_seconds(medium, 2), process_seconds(short, 2)
            rows.append(Row(f"`{name} -file`, 100,000 lines against 10,000", *times, 12))
            memory = peak_megabytes(long)
            rows.append(
                Row(f"`{name} -file`, memory for a million lines", memory, 200, 1, unit="MB")
            )
    return rows
