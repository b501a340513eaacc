"""Whole processes timed side by side. Each module here that has a `run(bench)` is one benchmark."""
