"""The whole campaign after one battle, for stepping through it."""

from attrs import field, frozen

from ledger.model.battle import BattleBegan
from ledger.value import NOT_IN_JSON
from projections.league.standings import Standing, ranked, standing
from projections.replay.history import History, Moment
from projections.replay.points import Cutter
from projections.warband.differences import Change, changes
from projections.warband.sheet import sheet_of


@frozen
class Fortunes:
    warband: str
    fought: bool
    joined: bool
    """It has joined the campaign since the previous battle."""
    meanwhile: tuple[Change, ...]
    """Since the previous stage, and apart from this battle."""
    changes: tuple[Change, ...]
    """From just before this battle to the end of its aftermath."""
    id: str = field(metadata=NOT_IN_JSON, eq=False)


@frozen
class Stage:
    standings: tuple[Standing, ...]
    warbands: tuple[Fortunes, ...]
    """The battle's sides, then any other warband for which something changed."""


def stage(history: History, battle: str) -> Stage:
    """Each warband is taken as on its own sheet after the battle: up to its next one, or the turn's end.

    One cut for all would not do: the games of an evening are often typed first, and their aftermaths after.
    """
    every = [event for event in history.story.order.landmarks() if type(event.fact) is BattleBegan]
    began = Cutter(history, None).battle(battle)
    key, sides = began.originator_id, history.now().battle(began.originator_id).warbands
    previous = next((e.originator_id for e in reversed(every) if e.stamp.place < began.stamp.place), None)

    def at(point: str, warband: str | None = None) -> Moment:
        return Moment(history, Cutter(history, warband).cut(point))

    start = at(f"before:{key}")
    known = at(f"before:{previous}").campaign.warbands if previous else {}
    rows, fortunes = [], []
    for warband in dict.fromkeys([*sides, *start.campaign.warbands]):
        end = at(f"battle:{key}", warband)
        after = sheet_of(end, warband)
        before = sheet_of(start, warband) if warband in sides else after
        earlier = sheet_of(at(f"battle:{previous}", warband), warband) if warband in known else before
        own = Fortunes(
            warband=after.warband,
            fought=warband in sides,
            joined=bool(previous) and warband not in known,
            meanwhile=tuple(changes(earlier, before)),
            changes=tuple(changes(before, after)),
            id=warband,
        )
        rows.append(standing(end, warband))
        if own.fought or own.joined or own.meanwhile:
            fortunes.append(own)
    founded = list(start.campaign.warbands)
    return Stage(tuple(ranked(sorted(rows, key=lambda row: founded.index(row.id)))), tuple(fortunes))
