"""The calculator's commands, one module a help topic."""
