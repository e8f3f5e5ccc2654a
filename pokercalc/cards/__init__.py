"""Cards, decks, and how people write cards and ranges."""
