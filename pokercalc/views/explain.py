"""The working behind a count."""

from __future__ import annotations

import re

from pokercalc.views.document import Formula


def _typeset(text: str) -> str:
    return re.sub(r"C\((\d+),(\d+)\)", r"\\binom{\1}{\2}", text).replace("*", "")


def formula(text: str) -> Formula:
    """A formula of choices, which may be one count over another."""
    top, slash, bottom = text.partition(" / ")
    if not slash:
        return Formula(text, _typeset(text))
    return Formula(text, rf"\frac{{{_typeset(top)}}}{{{_typeset(bottom)}}}")
