"""Merging another copy of the campaign. It compares what the copies hold; `merger.py` has the steps."""
