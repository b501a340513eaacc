"""What runs any command: reading it, deciding it, and deciding later ones again after a correction."""
