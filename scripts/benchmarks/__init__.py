"""The benchmark suites that scripts/benchmark runs."""
