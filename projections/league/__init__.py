"""Views of the league: standings, ratings, who met whom and the club's tallies."""
