"""The chips on a table."""

from __future__ import annotations

from pokercalc.games.deals import HoldemTable
from pokercalc.views.document import Block


def table_status(table: HoldemTable) -> list[Block]:
    """The pot, the stacks and whose turn it is; nothing if betting is off."""
    return []
