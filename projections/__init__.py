"""Folds over the events. They add up what was recorded, and decide nothing."""
