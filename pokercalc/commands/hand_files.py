"""`evaluate -file` and `showdown -file`: a row for each line as it is read, then a summary."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from fractions import Fraction
from itertools import chain
from sys import intern
from typing import NamedTuple

from pokercalc.cards.columns import Columns
from pokercalc.cards.hand_lists import deal_lines, is_heading, unlabelled
from pokercalc.commands.registry import Result
from pokercalc.commands.session import Session
from pokercalc.errors import CalcError, Source, Span
from pokercalc.files import open_text, reason
from pokercalc.views.document import Block, Table, Text
from pokercalc.views.numbers import percent_figure


class Reading(NamedTuple):
    """What one line came to."""

    value: str
    cells: list[Text]
    outcome: str  # its row in the summary
    order: int  # of that row


def hand_file(
    session: Session,
    path: str,
    hole_size: int,
    columns: dict[str, int],
    read: Callable[[str], Reading],
) -> Result:
    """Apply `read` to each deal of a file; `columns` names its cells and gives their widths."""
    values: list[str] = []
    tally: Counter[tuple[int, str]] = Counter()
    headings: list[int] = []
    name = "stdin" if path == "-" else path

    def rows() -> Iterator[list[Text]]:
        header = Columns("hands", hole_size)
        with nullcontext(session.host.stdin()) if path == "-" else open_text(path) as stream:
            for number, line in _readable(deal_lines(stream), name):
                if not values and is_heading(unlabelled(line)):
                    headings.append(number)
                    header = Columns(line, hole_size)
                    continue
                try:
                    reading = read(unlabelled(header.cards(line) if header.matter else line))
                except CalcError as error:
                    span = Span(Source(name, line, number), 0, len(line))
                    raise CalcError(
                        f"line {number}: {error.message}", hint=error.hint, span=span
                    ) from None
                values.append(intern(reading.value))
                tally[reading.order, reading.outcome] += 1
                yield [number, *reading.cells]
        if not values:
            raise CalcError(f'"{name}" has no hands')

    def display() -> Iterator[Block]:
        body = rows()
        first = next(body)  # so that a missing file is an error before any output
        yield Table(["line", *columns], chain([first], body), [4, *columns.values()])
        yield ""
        summary: list[list[Text]] = [
            [outcome, count, percent_figure(Fraction(count, len(values)))]
            for (_, outcome), count in sorted(tally.items())
        ]
        yield Table(
            ("outcome", "deals", "share"), [*summary, ["all", len(values), percent_figure(1)]]
        )
        if headings:
            yield f"taken as a heading: line{'s' * (len(headings) > 1)} {_span_of(headings)}"

    return Result(values, display, streamed=True)


def _span_of(numbers: list[int]) -> str:
    return str(numbers[0]) if len(numbers) == 1 else f"{numbers[0]} to {numbers[-1]}"


def _readable(lines: Iterator[tuple[int, str]], name: str) -> Iterator[tuple[int, str]]:
    try:
        yield from lines
    except OSError as error:
        raise CalcError(f'couldn\'t read "{name}": {reason(error)}') from None
