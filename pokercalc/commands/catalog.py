"""Every calculator command, gathered from the modules that declare them."""

from __future__ import annotations

from importlib import import_module

from pokercalc.commands.registry import Command

# In the manual's order. All are imported at start-up, so each loads its engine only when called.
TOPICS = {
    "formulas": "Formulas and odds",
    "algebra": "Algebra",
    "hands": "Hands",
    "dealing": "Dealing",
    "equity": "Equity, ranges and outs",
    "probability": "Questions about cards",
    "betting": "Betting",
    "bridge": "Bridge",
    "reports": "Reports and files",
    "console": "The console",
}


def all_commands() -> list[Command]:
    modules = (import_module(f"pokercalc.commands.{topic}") for topic in TOPICS)
    return [
        entry for module in modules for entry in vars(module).values() if isinstance(entry, Command)
    ]
