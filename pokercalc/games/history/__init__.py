"""Hand histories: reading them, and playing them through again."""
