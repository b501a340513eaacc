"""Views laid out for a terminal."""
