"""The campaign file: its rows, seals, archives and backups."""
