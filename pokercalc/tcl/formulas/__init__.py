"""Formulas: the syntax and meaning of `expr`, and of a line that is no command."""
