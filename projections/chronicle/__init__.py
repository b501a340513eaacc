"""Views of the whole campaign: its turns, careers, standings and the evening's digest."""
