"""What the log looks up without reading every entry."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from ledger.events import Event
from ledger.model.warband import GoldMoved, LuckMoved
from ledger.places import Slot
from ledger.streams import BATTLE, kind_of
from projections.record.whom_it_touches import changed_by, subject_of
from projections.replay.history import Moment
from projections.replay.live import Fold
from projections.replay.story import Story


class OpeningBalances(Fold):
    """The gold and Luck with which each slot starts, as far as it moves them."""

    def __init__(self) -> None:
        self.of: dict[Slot, dict[tuple[str, str], int]] = {}
        self._running: Counter[tuple[str, str]] = Counter()

    def take(self, moment: Moment, number: int, events: Sequence[Event]) -> None:
        for event in events:
            if isinstance(moved := event.fact, (GoldMoved, LuckMoved)):
                key = event.originator_id, "gold" if type(moved) is GoldMoved else "luck"
                self.of.setdefault(event.stamp.slot, {}).setdefault(key, self._running[key])
                self._running[key] += moved.change


class EntriesByWarband(Fold):
    """The numbers of the entries that `affected_by` gives each warband for."""

    def __init__(self) -> None:
        self.of: dict[str, set[int]] = defaultdict(set)

    def take(self, moment: Moment, number: int, events: Sequence[Event]) -> None:
        for warband in affected_by(moment, number) if number else ():
            self.of[warband].add(number)


def warbands_of(moment: Moment, number: int) -> list[str]:
    """For a correction, those in which it changed something."""
    story = moment.history.story
    if only_restates(story, number):
        return owners(moment, changed_by(story, number))
    return owners(moment, map(subject_of, in_every_version(story, number)))


def affected_by(moment: Moment, number: int) -> list[str]:
    """The entry's own warbands, and those in which it changed later entries."""
    story = moment.history.story
    later = changed_by(story, number) if story.entry(number).late else ()
    return list(dict.fromkeys((*warbands_of(moment, number), *owners(moment, later))))


def only_restates(story: Story, number: int) -> bool:
    return story.entry(number).restates and not story.entry(number).late


def in_every_version(story: Story, number: int) -> list[Event]:
    return [event for version in story.versions(number) for event in version.events]


def owners(moment: Moment, streams: Iterable[str]) -> list[str]:
    """The warbands to which the streams belong. A battle belongs to all its sides."""
    found: list[str | None] = []
    for stream in dict.fromkeys(streams):
        battle = moment.get(stream) if kind_of(stream) == BATTLE else None
        found += battle.warbands if battle else [moment.owner(stream)]
    return list(dict.fromkeys(filter(None, found)))
