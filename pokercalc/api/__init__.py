"""The Python interface, which the package root exports."""
