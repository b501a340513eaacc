"""Buying and selling: prices, gear, sailors and ships."""
