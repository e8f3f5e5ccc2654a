"""Loops and much-used procs, translated to Python.

The walker defines what a script means, and compiled code only takes short cuts: each fast path
falls back on the walker's own functions. A script's text never enters the generated source; its
names and strings are bound to numbered constants.
"""
