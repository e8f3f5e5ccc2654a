"""Hand values, equity, outs and the counting of events."""
