"""Readers of people's files: scripts, the club's book and roster spreadsheets."""
