"""An entry without a date takes its battle's day. It must not lose that day when it lands beside another."""

from collections.abc import Collection, Iterable, Sequence

from attrs import evolve

from commands.engine.play import Played
from ledger.entries import Step
from ledger.events import Event, Stamp
from ledger.places import Slot
from projections.replay.story import Version
from projections.replay.world import World


def with_days_kept(
    played: Played, versions: Sequence[Version], slot: Slot, world: World, edited: Collection[Slot]
) -> tuple[Step, ...] | None:
    """The steps with their old days fixed, or None if none would drift. `versions` come newest first.

    A day may follow a battle that has just been put in, or go back to one that the entry had before.
    """
    stands = versions[0]
    if len(played.steps) == 1 and _days(played.events[:1]) == _days(stands.events[:1]):
        return None
    had = {event.stamp.battle for version in versions for event in version.events}
    old, steps = _stamps(stands.events), list(played.steps)
    for index, new in _stamps(played.events).items():
        was = old.get(index, new)
        follows = new.battle in had or (new.battle and world.battle(new.battle).place[0] in edited)
        if new.day != was.day and new.battle != was.battle and (slot != stands.slot or not follows):
            steps[index] = evolve(steps[index], day=was.day, keeps_day=True)
    return None if tuple(steps) == played.steps else tuple(steps)


def _days(events: Iterable[Event]) -> list[object]:
    return [event.stamp.day for event in events]


def _stamps(events: Sequence[Event]) -> dict[int, Stamp]:
    """The first stamp of each step."""
    return {event.stamp.place[1]: event.stamp for event in reversed(events)}
