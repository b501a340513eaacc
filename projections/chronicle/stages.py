"""The whole campaign after one battle, for stepping through it."""

from collections.abc import Iterable

from attrs import field, frozen

from ledger.model.battle import BattleBegan
from ledger.model.warband import BattleJoined
from ledger.places import Place
from ledger.value import NOT_IN_JSON
from projections.league.standings import Standing, ranked, standing
from projections.replay.history import Cut, History, Moment
from projections.replay.points import Cutter, Point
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
    afterwards: tuple[Change, ...] = field(default=(), kw_only=True)
    """What was recorded for this battle only after the warband's next one."""
    until: str = field(metadata=NOT_IN_JSON, eq=False)
    """The point at which its aftermath ends."""
    id: str = field(metadata=NOT_IN_JSON, eq=False)


@frozen
class Stage:
    standings: tuple[Standing, ...]
    warbands: tuple[Fortunes, ...]
    """The battle's sides, then any other warband for which something changed."""


def stage(history: History, battle: str) -> Stage:
    """Each warband is taken as on its own sheet after the battle: up to its next one, or the turn's end.

    If some of its aftermath, such as an owed roll, came after the turn's end, it is taken up to that.
    One cut for all would not do: the games of an evening are often typed first, and their aftermaths after.
    """
    every = [event for event in history.story.order.landmarks() if type(event.fact) is BattleBegan]
    began = Cutter(history, None).battle(battle)
    key, sides = began.originator_id, history.now().battle(began.originator_id).warbands
    previous = next((e.originator_id for e in reversed(every) if e.stamp.place < began.stamp.place), None)

    def at(point: Point, warband: str | None = None) -> Moment:
        return Moment(history, Cutter(history, warband).cut(point))

    start = at(Point("before", key))
    known = at(Point("before", previous)).campaign.warbands if previous else {}
    rows, fortunes = [], []
    for warband in dict.fromkeys([*sides, *start.campaign.warbands]):
        until, stragglers = _aftermath(history, key, warband)
        end = at(until, warband)
        after = sheet_of(end, warband)
        before = sheet_of(start, warband) if warband in sides else after
        earlier = before
        if previous and warband in known:
            earlier = sheet_of(at(_aftermath(history, previous, warband)[0], warband), warband)
        own = Fortunes(
            warband=after.warband,
            fought=warband in sides,
            joined=bool(previous) and warband not in known,
            meanwhile=tuple(changes(earlier, before)),
            changes=tuple(changes(before, after)),
            afterwards=tuple(each for place in stragglers for each in _made_by(history, place, warband)),
            until=str(until),
            id=warband,
        )
        rows.append(standing(end, warband))
        if own.fought or own.joined or own.meanwhile:
            fortunes.append(own)
    founded = list(start.campaign.warbands)
    return Stage(tuple(ranked(sorted(rows, key=lambda row: founded.index(row.id)))), tuple(fortunes))


def _aftermath(history: History, battle: str, warband: str) -> tuple[Point, list[Place]]:
    """The point at which it ends for the warband, and the places of what came even after its next battle."""
    point = Point("battle", battle)
    cut, now = Cutter(history, warband).cut(point), history.now()
    stragglers: dict[Place, None] = {}
    fought_again = False
    for event in now.warband_events(warband) if battle in now.warband(warband).battles else ():
        if event.stamp.place <= cut.at:
            continue
        fought_again |= type(event.fact) is BattleJoined
        if event.stamp.battle == battle and fought_again:
            stragglers[event.stamp.place] = None
        elif event.stamp.battle == battle:
            point = Point("place", event.stamp.number)
    return point, list(stragglers)


def _made_by(history: History, place: Place, warband: str) -> Iterable[Change]:
    slot, step = place
    before, after = (Moment(history, Cut((slot, n), history.head.entry)) for n in (step - 1, step))
    return changes(sheet_of(before, warband), sheet_of(after, warband))
