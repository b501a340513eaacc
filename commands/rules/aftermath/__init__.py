"""What follows a game: injuries, captives, experience and the questions that they leave open."""
