"""The rules of the games that are played out: no commands, no display."""
