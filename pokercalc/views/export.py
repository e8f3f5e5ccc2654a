"""A document in each export format. Whatever users wrote stays text in all of them."""

from __future__ import annotations

import csv
import html
import io
import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from pokercalc.views.document import (
    Bar,
    Document,
    Figure,
    Formula,
    Heading,
    Styled,
    Table,
    Text,
    data_text,
    pieces,
    plain,
)
from pokercalc.views.terminal import is_numeric, printable, text_lines

JSON_VERSION = 1
# Many JSON readers hold every number as a double, which would round a larger whole number.
_LARGEST_JSON_INTEGER = 2**53


class _Grid(NamedTuple):
    """A table without its bars."""

    columns: list[str]
    numeric: list[bool]
    rows: Iterator[list[Text]]


def _grid(table: Table) -> _Grid:
    rows = iter(table.rows)
    first = next(rows, None)

    def padded(row: Sequence[Text]) -> list[Text]:
        return [*row, *[""] * (len(table.columns) - len(row))]

    sample = padded(first or [])
    kept = [column for column, cell in enumerate(sample) if not isinstance(cell, Bar)]
    body = map(padded, chain([] if first is None else [first], rows))
    return _Grid(
        [table.columns[column] for column in kept],
        [is_numeric(sample[column]) for column in kept],
        ([row[column] for column in kept] for row in body),
    )


def _marked_up(text: Text, mark_up: Callable[[Styled, str], str], line_break: str) -> str:
    parts = (mark_up(piece, printable(piece.text)) for piece in pieces(text))
    return "".join(parts).replace("\n", line_break)


def _markdown_piece(piece: Styled, text: str) -> str:
    if isinstance(piece, Formula) and not re.search(r"[`|\n]", text):
        return f"`{text}`"
    return re.sub(r"[\\`*_\[\]<>|&~$#]", r"\\\g<0>", text)


def _markdown(document: Document) -> Iterator[str]:
    def inline(text: Text) -> str:
        return _marked_up(text, _markdown_piece, "<br>")

    def row(cells: Iterable[str]) -> str:
        return f"| {' | '.join(cells)} |"

    for place, block in enumerate(block for block in document if block != ""):
        if place:
            yield ""
        if isinstance(block, Heading):
            yield f"### {inline(block.text)}"
        elif isinstance(block, Table):
            grid = _grid(block)
            yield row(map(inline, grid.columns))
            yield row("--:" if numeric else "---" for numeric in grid.numeric)
            yield from (row(map(inline, cells)) for cells in grid.rows)
        else:
            yield re.sub(r"^(?=[-+=] )", r"\\", inline(block).strip())


def _csv_cell(cell: Text) -> str:
    text = printable(data_text(cell)).strip(" ")
    is_number = re.fullmatch(r"[-+]?[\d.]+(e[-+]?\d+)?%?", text)
    # A spreadsheet would run such a cell as a formula; the apostrophe makes it text.
    return "'" + text if text.lstrip()[:1] in tuple("=+-@") and not is_number else text


def _csv(document: Document) -> Iterator[str]:
    def record(cells: Iterable[Text]) -> str:
        buffer = io.StringIO()
        csv.writer(buffer).writerow(map(_csv_cell, cells))
        return buffer.getvalue().removesuffix("\r\n")

    tables = 0
    lines: list[Text] = []
    for block in document:
        if not isinstance(block, Table):
            lines.append(block.text if isinstance(block, Heading) else block)
            continue
        if tables:
            yield ""
        tables += 1
        grid = _grid(block)
        yield record(grid.columns)
        yield from map(record, grid.rows)
    if not tables:
        yield from (record([line]) for line in lines if plain(line))


def _json_cell(cell: Text) -> str | int | float:
    value = cell.exact if isinstance(cell, Figure) else cell
    if isinstance(value, float) or (isinstance(value, int) and abs(value) <= _LARGEST_JSON_INTEGER):
        return value
    return value if isinstance(value, str) else data_text(cell)


def _comma_separated(items: Iterable[str]) -> Iterator[str]:
    previous = None
    for item in items:
        if previous is not None:
            yield previous + ","
        previous = item
    if previous is not None:
        yield previous


def _json(document: Document) -> Iterator[str]:
    """Written a row at a time, so that a long table is never held whole."""
    title, tables = "", 0
    lines: list[str] = []
    yield f'{{"version": {JSON_VERSION}, "tables": ['
    for block in document:
        if isinstance(block, Heading):
            title = block.text
            lines.append(title)
        elif isinstance(block, Table):
            grid = _grid(block)
            yield f'{", " if tables else "  "}{{"title": {json.dumps(title)}, "rows": ['
            records = (zip(grid.columns, map(_json_cell, row), strict=True) for row in grid.rows)
            yield from _comma_separated(f"    {json.dumps(dict(record))}" for record in records)
            yield "  ]}"
            tables += 1
        elif plain(block):
            lines.append(data_text(block))
    yield f'], "text": {json.dumps(lines)}}}'


_LATEX = str.maketrans(
    {sign: "\\" + sign for sign in "&%$#_{}"}
    | {sign: f"{{{sign}}}" for sign in "[]*"}  # after `\\` these would be read as its options
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"}
    | {"♣": r"$\clubsuit$", "♦": r"$\diamondsuit$", "♥": r"$\heartsuit$", "♠": r"$\spadesuit$"}
    | {"≈": r"$\approx$", "±": r"$\pm$", "×": r"$\times$", "÷": r"$\div$", "−": "$-$"}
    | {"·": r"$\cdot$", "≤": r"$\le$", "≥": r"$\ge$", "→": r"$\to$", "…": r"\dots{}"}
)


def _latex_piece(piece: Styled, text: str) -> str:
    if isinstance(piece, Formula) and piece.latex:
        return f"${piece.latex}$"
    return "" if isinstance(piece, Bar) else text.translate(_LATEX)


def _latex(document: Document) -> Iterator[str]:
    def inline(text: Text) -> str:
        return _marked_up(text, _latex_piece, " ")

    for place, block in enumerate(block for block in document if block != ""):
        if place:
            yield ""
        if isinstance(block, Heading):
            yield rf"\subsection*{{{inline(block.text)}}}"
        elif isinstance(block, Table):
            grid = _grid(block)
            yield rf"\begin{{tabular}}{{{''.join('lr'[numeric] for numeric in grid.numeric)}}}"
            yield " & ".join(map(inline, grid.columns)) + r" \\ \hline"
            yield from (" & ".join(map(inline, row)) + r" \\" for row in grid.rows)
            yield r"\end{tabular}"
        else:
            yield inline(block).strip()


def _html_piece(piece: Styled, text: str) -> str:
    escaped = html.escape(text).encode("ascii", "xmlcharrefreplace").decode()
    if isinstance(piece, Formula):
        return f"<code>{escaped}</code>"
    if piece.style == "red":
        return f'<span style="color:#c00">{escaped}</span>'
    return f"<b>{escaped}</b>" if piece.style == "strong" else escaped


def _html(document: Document) -> Iterator[str]:
    def inline(text: Text) -> str:
        return _marked_up(text, _html_piece, "<br>")

    def cell(text: Text) -> str:
        opening = '<td style="text-align:right">' if is_numeric(text) else "<td>"
        return f"{opening}{inline(text)}</td>"

    for block in document:
        if isinstance(block, Heading):
            yield f"<h3>{inline(block.text)}</h3>"
        elif isinstance(block, Table):
            grid = _grid(block)
            yield "<table>"
            yield f"<tr>{''.join(f'<th>{inline(name)}</th>' for name in grid.columns)}</tr>"
            yield from (f"<tr>{''.join(map(cell, row))}</tr>" for row in grid.rows)
            yield "</table>"
        elif plain(block):
            yield f"<p>{inline(block)}</p>"


FORMATS: dict[str, Callable[[Document], Iterator[str]]] = {
    "text": text_lines,
    "markdown": _markdown,
    "csv": _csv,
    "json": _json,
    "latex": _latex,
    "html": _html,
}
