"""The warbands side by side. The supplement names no overall winner, so the order is a convention."""

from collections import Counter
from collections.abc import Iterable
from functools import partial

from attrs import Factory, evolve, field, frozen

from ledger.model.vocabulary import Nation, Status
from ledger.text.league_points import from_halves
from ledger.value import NOT_IN_JSON
from projections.league.byes import published_byes
from projections.league.meetings import Meeting, games_of, meetings
from projections.league.points import why_points
from projections.league.rating import rating_of
from projections.league.tallies import tally_kinds, tally_total
from projections.replay.live import kept
from projections.replay.world import Reader


@frozen
class Standing:
    warband: str
    nation: Nation
    battles: int
    """Those under way included."""
    wins: int
    gold: int
    luck: int
    serving: int
    dead: int
    retired: bool
    id: str = field(metadata=NOT_IN_JSON, eq=False)
    played: int = 0
    """The battles that have ended. One with no winner and no draw is neither won, drawn nor lost."""
    draws: int = 0
    losses: int = 0
    byes: int = 0
    """Those that were published, in turns that have ended."""
    adjustment: float = 0
    """The referee's awards less his penalties. It is part of `points`."""
    place: int = 0
    """Equals share one: 1, 2, 2, 4. The retired come last. It is 0 until the row is ranked."""
    points: float | None = None
    """None while the book has no league points. A whole number is an `int`."""
    rating: int | None = None
    """None while the book has no formula."""
    player: str | None = None
    tallies: dict[str, int] = field(default=Factory(dict), hash=False)
    """Those to which the book gives a column."""
    met: tuple[Meeting, ...] = ()


def standings(reader: Reader) -> list[Standing]:
    return ranked(
        kept(reader, ("standing", each), partial(standing, warband_id=each))
        for each in reader.campaign.warbands
    )


def ranked(rows: Iterable[Standing]) -> list[Standing]:
    """In order, each with its place. Those equal on every tie-break keep their order and share a place."""
    table: list[Standing] = []
    for count, row in enumerate(sorted(rows, key=_order), 1):
        level = table and _order(table[-1]) == _order(row)
        table.append(evolve(row, place=table[-1].place if level else count))
    return table


def _order(row: Standing) -> tuple[float, ...]:
    return row.retired, -(row.points or 0), -row.wins, -row.draws, -row.luck, -row.gold


def standing(reader: Reader, warband_id: str) -> Standing:
    warband, roster = reader.warband(warband_id), reader.roster(warband_id)
    games = games_of(reader, warband_id)
    results = Counter(game.result_of(warband_id) for game in games)
    columns = (kind.name for kind in tally_kinds(reader.campaign.book).values() if kind.column)
    return Standing(
        warband=warband.name,
        nation=warband.nation,
        battles=len(warband.battles),
        wins=results["won"],
        gold=warband.gold,
        luck=warband.luck,
        serving=sum(not officer.gone for officer in roster),
        dead=sum(officer.gone is Status.DEAD for officer in roster),
        retired=warband.retired_in is not None,
        id=warband_id,
        played=len(games),
        draws=results["drawn"],
        losses=results["lost"],
        byes=len(published_byes(reader, warband)),
        adjustment=from_halves(sum(each.halves for each in warband.adjustments)),
        points=why_points(reader, warband_id).total,
        rating=rating_of(reader, warband_id),
        player=warband.player,
        tallies={name: tally_total(reader, warband_id, name) for name in columns},
        met=meetings(reader, warband_id, games),
    )
