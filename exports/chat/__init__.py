"""Messages for the club's chat."""
