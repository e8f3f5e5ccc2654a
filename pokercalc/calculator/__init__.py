"""The calculator: it owns the interpreter and the session, and runs text against them."""
