"""Views of the whole campaign: its turns, careers and the evening's digest."""
