"""One campaign on the referee's laptop, and the room's phones."""
