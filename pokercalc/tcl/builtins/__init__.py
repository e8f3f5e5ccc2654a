"""The built-in commands, one module a group, each loaded on first need."""
