"""The full-screen card table: a grid of tiles, the current deal, and eight buttons."""

from pokercalc.console.card_table.application import run

__all__ = ["run"]
