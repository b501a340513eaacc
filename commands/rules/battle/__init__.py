"""A game: its scenario, sides, supplies and result, and the helpers used during it."""
