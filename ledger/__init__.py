"""The stored history: its vocabulary, aggregates and events, codec, seals and SQLite file."""
