"""Commands for bridge."""
