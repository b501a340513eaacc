"""What a run of entries did, in a sentence or two: the result, and then the figures that moved."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence

from attrs import frozen

from ledger.events import Event
from ledger.model.battle import Battle
from ledger.model.dice import DieRolled, Unused
from ledger.model.inputs import InputUnused
from ledger.model.warband import GoldMoved, LuckMoved
from ledger.text.language import N_, _
from ledger.text.spelling import is_the_referee
from projections.narration import Narrator
from projections.narration.deeds import Headline, Weight, closed
from projections.narration.headlines import headlines
from projections.narration.procedure import unused_in_words
from projections.record.indexes import only_restates
from projections.record.merges import merge_in_words
from projections.record.restatements import target_of
from projections.replay.history import Moment
from projections.replay.live import Fold, folded
from projections.replay.story import Story
from projections.warband.reasons import Namer

SENTENCES = 3
"""No more are said, except that nothing grave is ever left out."""
Purse = tuple[str, str]
"""A warband's id, and "gold" or "luck"."""
Change = tuple[Sequence[Event], Sequence[Event]]
"""An entry's events before and after."""
_OWN = {"gold": N_("Gold {before} → {after}."), "luck": N_("Luck {before} → {after}.")}
_ANOTHERS = {
    "gold": N_("{warband}: gold {before} → {after}."),
    "luck": N_("{warband}: Luck {before} → {after}."),
}


@frozen
class Gist:
    happened: str
    """As in "Van Veen died. Bram is the captain." """
    figures: str
    """As in "Gold 241 → 268." """
    grave: bool = False
    """It tells of a death, a capture, a correction or a dispute."""

    def __str__(self) -> str:
        return f"{self.happened} {self.figures}".strip()


class KnownPurses(Fold):
    """By how much each entry moved a purse when it was recorded, corrections included."""

    def __init__(self) -> None:
        self.moved: dict[Purse, Counter[int]] = defaultdict(Counter)

    def take(self, moment: Moment, number: int, events: Sequence[Event]) -> None:
        before: Sequence[Event] = ()
        for version in moment.history.story.versions(number):
            for purse, change in _moved([(before, version.events)]).items():
                self.moved[purse][version.entry] += change
            before = version.events


def recorded_gist(now: Moment, entries: range, reader: str | None = None, *, only_his: bool = False) -> Gist:
    """Of the entries as they were recorded. `reader` is the id of the warband to which it is told."""
    moved = folded(now, KnownPurses).moved

    def opening(purse: Purse) -> int:
        return sum(change for entry, change in moved.get(purse, {}).items() if entry < entries.start)

    return gist(now.history.story, entries, now.name, opening, reader, only_his=only_his)


def gist(
    story: Story,
    entries: Sequence[int],
    name: Namer,
    opening: Callable[[Purse], int],
    reader: str | None = None,
    *,
    only_his: bool = False,
) -> Gist:
    """`opening` gives a figure as it stood before the entries. `only_his` leaves out others' figures."""
    restating = [n for n in entries if only_restates(story, n)]
    played = [event for n in entries if n not in restating for event in story.versions(n)[0].events]
    changes = [change for n in entries for change in _changes(story, n).values()]
    moved = {purse: by for purse, by in _moved(changes).items() if not only_his or purse[0] == reader}
    said = [*_restated(story, restating, name, reader), *headlines(played, name)]
    if len({warband for warband, _of in _moved(changes)}) > 1:  # A bare "Loot 20." would not say whose.
        said = [each for each in said if each.weight < Weight.MONEY] or said[:1]
    figures = " ".join(_figures(moved, name, opening, reader))
    grave = any(each.weight <= Weight.GRAVE for each in said)
    happened = [shortened(said)] if said else Narrator(name).tell(played)[:1]
    return Gist(" ".join(dict.fromkeys([*happened, *(() if only_his else _unused(played))])), figures, grave)


def _unused(events: Sequence[Event]) -> Iterator[str]:
    """Whoever gave something that counted for nothing is told so at once."""
    for fact in (event.fact for event in events):
        if type(fact) is InputUnused:
            yield unused_in_words(fact)
        elif type(fact) is DieRolled and fact.unused and fact.unused is not Unused.WAITING:
            yield _("Not used: {what}, as {why}.", what=fact.purpose.label, why=fact.unused.label)


def shortened(said: Sequence[Headline]) -> str:
    """Money is spoken of only when nothing else happened."""
    deeds = [each for each in said if each.weight < Weight.MONEY] or said
    return " ".join(e.text for n, e in enumerate(deeds) if n < SENTENCES or e.weight <= Weight.GRAVE)


def _changes(story: Story, number: int) -> dict[int, Change]:
    """What the entry did to itself, and to each entry that it rewrote."""
    found: dict[int, Change] = {}
    for target in (number, *(each.number for each in story.entry(number).rewrites)):
        known = [each.events for each in story.versions(target) if each.entry <= number]
        if known:
            found[target] = known[-2] if known[1:] else (), known[-1]
    return found


def _moved(changes: Sequence[Change]) -> dict[Purse, int]:
    moved: Counter[Purse] = Counter()
    for change in changes:
        for sign, events in zip((-1, 1), change, strict=True):
            for event in events:
                if isinstance(fact := event.fact, GoldMoved | LuckMoved):
                    of = "gold" if type(fact) is GoldMoved else "luck"
                    moved[event.originator_id, of] += sign * fact.change
    return {purse: by for purse, by in moved.items() if by}


def _figures(
    moved: dict[Purse, int], name: Namer, opening: Callable[[Purse], int], reader: str | None
) -> Iterator[str]:
    warbands = {warband for warband, _of in moved}
    for purse in sorted(moved, key=lambda purse: (purse[0] != reader, purse)):
        warband, of = purse
        goes_without_saying = warband == reader or (reader is None and len(warbands) == 1)
        before = opening(purse)
        sentence = (_OWN if goes_without_saying else _ANOTHERS)[of]
        yield _(sentence, warband=name(warband), before=before, after=before + moved[purse])


def _restated(story: Story, numbers: Sequence[int], name: Namer, reader: str | None) -> list[Headline]:
    """Corrections and undoings, with what no longer holds and what holds instead."""
    if not numbers:
        return []
    changes: dict[int, Change] = {}
    for number in numbers:
        for entry, change in _changes(story, number).items():
            changes[entry] = changes.get(entry, change)[0], change[1]
    old, new = ([event for n in sorted(changes) for event in changes[n][side]] for side in (0, 1))
    record = story.entry(numbers[0])
    who = record.by if record.by and not is_the_referee(record.by) else _("The referee")
    target = target_of(record)
    own = changes.get(story.original_of(target), ((), ())) if target and not record.is_merge else ((), ())
    fought: Battle | None = next((story.world.get(e.stamp.battle or "") for e in (*own[0], *own[1])), None)
    where = _(" at {battle}", battle=fought.name) if fought else ""
    before, after = headlines(old, name), headlines(new, name)
    was, now = [e for e in before if e not in after], [e for e in after if e not in before]
    if record.is_merge:
        opening = merge_in_words(story, numbers[0])
    elif record.undoes:
        opening = _("{who} undid an entry{where}.", who=who, where=where)
    elif record.step.command["do"] == "move":
        opening = _("{who} moved an entry{where}.", who=who, where=where)
    elif not target:
        opening = _("{who} made a ruling that reaches back.", who=who)
    elif loot := _loot_corrected(own):
        warband, *sums = loot
        whose = _("your loot") if warband == reader else _("the loot of {warband}", warband=name(warband))
        opening = _(
            "{who} corrected {loot}{where}: {before} → {after}.",
            **{"who": who, "loot": whose, "where": where, "before": sums[0], "after": sums[1]},
        )
        was, now = ([each for each in side if each.weight < Weight.MONEY] for side in (was, now))
    else:
        opening = _("{who} corrected an entry{where}.", who=who, where=where)
    said = [closed(opening)]
    said += [_("It read: {text}", text=shortened(was))] if was else []
    said += [_("It now reads: {text}", text=shortened(now))] if now else []
    return [Headline(each, Weight.GRAVE) for each in said]


def _loot_corrected(change: Change) -> tuple[str, int, int] | None:
    """Whose loot it is, and its two sums, if that is what changed."""
    before, after = (
        [
            (e.originator_id, e.fact.change)
            for e in side
            if type(e.fact) is GoldMoved and e.fact.cause == "loot"
        ]
        for side in change
    )
    if len(before) == len(after) == 1 and before[0][0] == after[0][0] and before != after:
        return *before[0], after[0][1]
    return None
