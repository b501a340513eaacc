"""The corrections that changed a figure, told apart from those that changed only wording."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from itertools import pairwise
from typing import Any

from attrs import fields, frozen, has

from ledger.events import Event, RuleWaived
from ledger.model.campaign import CampaignNamed, RulingApplied, RulingMade
from ledger.model.confirmation import BattleConfirmed
from ledger.model.dispute import DisputeRaised, DisputeSettled
from ledger.model.holdings import Item
from ledger.model.inputs import InputUnused
from ledger.model.league import PairingsPublished
from ledger.model.roster import Noted, Renamed
from ledger.text.language import _
from ledger.text.spelling import fold, signature
from projections.narration import Narrator
from projections.record.restatements import restating_in_words
from projections.replay.history import History
from projections.replay.story import Story

_NO_FIGURES = (
    InputUnused,
    *(RuleWaived, RulingApplied, RulingMade, BattleConfirmed, DisputeRaised, DisputeSettled),
    *(CampaignNamed, PairingsPublished, Renamed, Noted),
)
_WORDING = frozenset(("name", "called", "hired_as", "note", "text", "remark", "replaces", "carried"))
"""Any other field counts as a figure, so that a new one errs towards being listed."""


@frozen
class CorrectedEntry:
    entry: int
    was: tuple[str, ...]
    now: tuple[str, ...]
    """The lines of the log that the correction took away, and brought. A move alone has neither."""


@frozen
class FigureCorrection:
    entry: int
    by: str | None
    recorded: datetime
    text: str
    changed: tuple[CorrectedEntry, ...]

    @property
    def remark(self) -> str:
        if self.by:
            return _("Entered on {day} by {name}.", day=self.recorded.date(), name=signature(self.by))
        return _("Entered on {day}.", day=self.recorded.date())


def corrections_since(history: History, entry: int) -> tuple[FigureCorrection, ...]:
    """A late or merged entry counts only for what it did to others. One since undone still counts."""
    if entry >= history.head.entry:
        return ()
    story, narrator = history.story, Narrator(history.now().name)
    found = []
    for number in range(entry + 1, story.head + 1):
        if changed := tuple(_changed_by(story, number, narrator)):
            record, text = story.entry(number), " ".join(restating_in_words(story, number))
            found.append(FigureCorrection(number, record.by, record.recorded, text, changed))
    return tuple(found)


def _changed_by(story: Story, number: int, narrator: Narrator) -> Iterator[CorrectedEntry]:
    record = story.entry(number)
    for rewrite in record.rewrites:
        versions = story.versions(rewrite.number)
        steps = [(a.events, b.events, a.slot != b.slot) for a, b in pairwise(versions) if b.entry == number]
        if versions[0].entry == number and not record.late:  # Inserted by a correction.
            steps = [((), versions[0].events, False)]
        for old, new, moved in steps:
            before, after = _figures(old), _figures(new)
            # A move changes the sheets between its two places, even if the entry reads as it did.
            if before != after or (moved and after):
                was, now = _told(old, narrator), _told(new, narrator)
                yield CorrectedEntry(
                    rewrite.number, tuple((was - now).elements()), tuple((now - was).elements())
                )


def _with_figures(events: Iterable[Event]) -> list[Event]:
    return [event for event in events if not isinstance(event.fact, _NO_FIGURES)]


def _told(events: Sequence[Event], narrator: Narrator) -> Counter[str]:
    return Counter(narrator.tell(_with_figures(events)))


def _figures(events: Sequence[Event]) -> Counter[object]:
    return Counter((e.originator_id, e.stamp.battle, _without_wording(e.fact)) for e in _with_figures(events))


def _without_wording(value: Any) -> object:
    if has(kind := type(value)):
        kept = [_without_wording(getattr(value, f.name)) for f in fields(kind) if f.name not in _WORDING]
        return kind, fold(value.name) if kind is Item else None, *kept  # An item's name says what it is.
    if isinstance(value, dict):
        return frozenset(map(_without_wording, value.items()))
    return tuple(map(_without_wording, value)) if isinstance(value, (tuple, list)) else value
