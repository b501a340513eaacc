"""Trying commands before they are recorded, and what a person should be asked first."""
