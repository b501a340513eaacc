"""The next season: the commands that open it, and what they cannot carry. There is no I/O here."""
