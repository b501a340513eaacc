from projections.league.standings import Standing as Standing
