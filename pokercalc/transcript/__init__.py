"""Pasted text as commands and the results that it claims for them."""
