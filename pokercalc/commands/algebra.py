"""Commands for algebra."""
