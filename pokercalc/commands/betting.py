"""Commands for betting."""
