"""How the season ends if it ends here. Nothing closes a season, so there is a finale at any point."""

from datetime import date

from attrs import frozen

from ledger.model.flags import Flag
from ledger.model.seasons import Champion
from projections.chronicle.highlights import events_of
from projections.chronicle.honours import Honour, honours
from projections.chronicle.players import standings_with_players
from projections.chronicle.the_dead import Death, roll_of_the_dead
from projections.league.standings import Standing
from projections.record.seasons import Season, earlier_seasons
from projections.replay.history import Moment
from projections.warband.sheet import flag_of


@frozen
class Finale:
    campaign: str | None
    """The campaign's name, if it had one by then."""
    turn: int
    battles: int
    """Those that have ended."""
    first_day: date | None
    last_day: date | None
    unfinished: tuple[str, ...]
    """The battles under way, which may yet change the table."""
    champions: tuple[Champion, ...]
    standings: tuple[Standing, ...]
    honours: tuple[Honour, ...]
    dead: tuple[Death, ...]
    follows: tuple[Season, ...]
    """The seasons before it, the latest first."""
    flags: dict[str, Flag]
    """By the warband's name."""
    checkpoint: str


def finale(moment: Moment) -> Finale:
    events = events_of(moment)
    fought = dict.fromkeys(key for warband in moment.warbands() for key in warband.battles)
    battles = list(map(moment.battle, fought))
    days = [battle.day for battle in battles if battle.ended]
    return Finale(
        campaign=moment.campaign.name,
        turn=moment.campaign.turn,
        battles=len(days),
        first_day=min(days, default=None),
        last_day=max(days, default=None),
        unfinished=tuple(battle.name for battle in battles if not battle.ended),
        champions=champions(moment),
        standings=tuple(standings_with_players(moment)),
        honours=tuple(honours(moment, events)),
        dead=tuple(roll_of_the_dead(moment, events)),
        follows=earlier_seasons(moment),
        flags={name: flag_of(moment, key) for key, name in moment.campaign.warbands.items()},
        checkpoint=str(moment.history.checkpoint(moment.cut.known_at)),
    )


def champions(moment: Moment) -> tuple[Champion, ...]:
    """All who are in first place and have not retired, once a game has ended."""
    table = standings_with_players(moment)
    if not any(row.played for row in table):
        return ()
    first = (row for row in table if row.place == 1 and not row.retired)
    return tuple(Champion(row.warband, flag_of(moment, row.id), row.player) for row in first)
