"""Who plays whom in a turn: the suggestion, and the games that the referee has published."""
