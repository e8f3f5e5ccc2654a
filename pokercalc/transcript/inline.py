"""Claims made in the middle of a sentence or a table: `so 13 * C(4,2) = 78 hands`."""

from __future__ import annotations

import re
from collections.abc import Iterator

from pokercalc.errors import Span
from pokercalc.transcript.decoration import ARROW
from pokercalc.transcript.entries import Claim, Entry, Vocabulary
from pokercalc.transcript.figures import leading_figure
from pokercalc.transcript.prose import (
    RELATION,
    formula_runs,
    is_formula,
    is_inequality,
    leading_formula,
    reads_as_command,
)

# How much text on each side of a sign can belong to its claim.
_REACH = 2000
_TYPESET = re.compile(r"\\[dt]?(?:frac|binom)|[¼-¾⅐-⅞]")
_HEDGE = re.compile(r"\s*(?:about|roughly|approximately|approx\.?|~|≈)\s*", re.IGNORECASE)


def claim_after(span: Span, sign: str) -> Claim:
    """The claim in the text that follows a sign such as `=` or `-->`."""
    hedge = _HEDGE.match(span.text)
    approximate = bool(hedge) or not re.fullmatch(f"=|{ARROW}", sign)
    return Claim(span.text[hedge.end() if hedge else 0 :].strip(), span, approximate)


def inline_entries(cell: Span, vocabulary: Vocabulary) -> Iterator[Entry]:
    """The assignments and claims in a stretch of one line."""
    text = cell.source.text
    signs = [
        sign
        for sign in RELATION.finditer(text, cell.start, cell.end)
        if not is_inequality(text[max(sign.start() - 80, 0) : sign.start()].rpartition(" ")[2])
    ]
    starts = [cell.start, *(sign.end() for sign in signs)]
    ends = [*(sign.start() for sign in signs), cell.end]

    def side(place: int) -> Span:
        return Span(cell.source, starts[place], ends[place])

    place = 0
    while place < len(signs):
        sign, left, right = signs[place][0], side(place), side(place + 1)
        left = left._replace(start=max(left.start, left.end - _REACH))
        place += 1
        if sign == "=" and (assignment := _assignment(left, right, vocabulary)):
            yield Entry([assignment])
            continue
        is_arrow = re.fullmatch(ARROW, sign) is not None
        subject = _subject(left, vocabulary, commands_first=is_arrow)
        if sign == "=" and subject and subject.text.isidentifier():
            continue  # `state = 0 (at first)` defines a name, and claims nothing of its value
        stated = claim_after(right, sign).text[:_REACH]
        is_figure = leading_figure(stated) is not None
        if sign == "=" and not subject and _is_restated(left.text, stated, vocabulary):
            subject = left._replace(start=left.end - len(left.text.lstrip()))
        if subject and (is_figure or _states_result(subject, stated, is_arrow, vocabulary)):
            # In `A = B = C`, both B and C are claimed of A.
            while place < len(signs) and is_formula(side(place).text[:_REACH], vocabulary):
                place += 1
            yield Entry([subject], [claim_after(right._replace(end=ends[place]), sign)])
        elif (is_figure or _TYPESET.match(stated)) and _looks_computed(left.text, is_arrow):
            goes_on = place < len(signs) and is_formula(stated, vocabulary) and "/" in stated
            if not goes_on:
                yield Entry(claims=[claim_after(right, sign)], unreadable=True)


def _assignment(left: Span, right: Span, vocabulary: Vocabulary) -> Span | None:
    name = re.search(r"(?:^|[,:;.] |[a-z] )\s*([A-Za-z_]\w*)\s*$", left.text[-200:])
    formula = leading_formula(right.text[:_REACH], vocabulary)
    if (
        not name
        or not formula
        or re.search(r"[\d*/+]", re.split("[,:;.] ", left.text)[-1].replace(name[1], ""))
    ):
        return None
    end = right.start + right.text.index(formula) + len(formula)
    if not re.match(r"\s*(?:$|[,;.]|and )", right.source.text[end : right.end]):
        return None
    return Span(left.source, left.start + left.text.rindex(name[1]), end)


def _subject(left: Span, vocabulary: Vocabulary, *, commands_first: bool) -> Span | None:
    """The formula or command that a text ends with."""
    text = left.text.rstrip()
    starts = []
    runs = formula_runs(text, vocabulary)
    if runs and runs[-1].end == len(text) and runs[-1].whole:
        last = runs[-1]
        is_variable = last.start == len(text) - len(text.lstrip()) and text[last.start].isalpha()
        starts += [last.start] * (last.computes or is_variable)
    for word in re.finditer(r"(?<!\S)[a-z][\w:]*(?= \S)", text):
        within_formula = starts and word.start() >= starts[0]
        if not within_formula and reads_as_command(text[word.start() :], vocabulary):
            starts.insert(0 if commands_first else len(starts), word.start())
            break
    return Span(left.source, left.start + starts[0], left.start + len(text)) if starts else None


def _is_restated(left: str, stated: str, vocabulary: Vocabulary) -> bool:
    """Whether a bare number is given another form, as in `1326 = C(52,2)` or `0.25 = 25%`."""
    figure = leading_figure(left)
    if not figure or figure.rest or figure.form != "decimal":
        return False
    if restated := leading_figure(stated):
        return restated.form != "decimal" and "." in left
    return not stated[:1].isalpha() or "(" in leading_formula(stated, vocabulary)


def _states_result(subject: Span, stated: str, is_arrow: bool, vocabulary: Vocabulary) -> bool:
    if leading_formula(stated, vocabulary) and not stated.isidentifier():
        return True
    is_command = vocabulary.is_command(subject.text.split()[0])
    return (is_arrow and is_command and bool(stated)) or bool(re.match(r"[-+.(]*\d", stated))


def _looks_computed(left: str, is_arrow: bool) -> bool:
    """Whether a number was worked out from this text, rather than just given a name."""
    clause = re.split(r"[,:;.] ", left.strip())[-1]
    has_arithmetic = re.search(r"[\d¼-¾⅐-⅞]", clause) and re.search(
        r"[-+*/×÷^!({\\]| x |\dC\d| of |\d (?:in|to) \d", clause
    )
    return bool(has_arithmetic or re.search(r"\w\(.*\)$", clause) or (is_arrow and clause))
