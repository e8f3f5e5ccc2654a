"""Exact numbers: their arithmetic and their written forms."""
