"""The club's book: the figures of the base rulebook that the club has typed in."""
