"""The standings, a rating and the tallies, laid out."""
