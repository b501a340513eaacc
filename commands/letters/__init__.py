"""Letters: what a player's copy holds beyond a checkpoint, as text. `taking.py` has the steps."""
