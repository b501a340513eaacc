"""Views for a game: the briefing, the printed pack and the table helpers' results."""
