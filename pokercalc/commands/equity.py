"""Commands for equity, ranges and outs."""
