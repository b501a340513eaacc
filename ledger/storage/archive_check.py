"""Replaying entries from outside before they are stored. Anybody can seal nonsense."""

import re
from collections.abc import Sequence
from typing import Any

from ledger.entries import EntryRecorded
from ledger.errors import InvalidInput
from ledger.events import Event, Retracted, effective, replay
from ledger.model.battle import Battle
from ledger.model.campaign import Campaign, CampaignOpened
from ledger.model.dispute import Dispute
from ledger.model.officer import Officer
from ledger.model.warband import Warband
from ledger.references import streams_named
from ledger.storage.application import FORMAT_VERSION
from ledger.storage.codec import too_new
from ledger.streams import BATTLE, CAMPAIGN, DISPUTE, ENTRIES, OFFICER, WARBAND, is_id, kind_of
from ledger.text.language import _

_AGGREGATES = {CAMPAIGN: Campaign, WARBAND: Warband, OFFICER: Officer, BATTLE: Battle, DISPUTE: Dispute}
MISFITS = (ValueError, TypeError, LookupError, AttributeError, ArithmeticError)
"""What a reader raises over a fact that no command could have recorded."""


class TrialReplay:
    def __init__(self) -> None:
        self.events: list[Event] = []
        self._streams: dict[str, list[Event]] = {}
        self._aggregates: dict[str, Any] = {}
        self._unsettled: set[str] = set()

    @property
    def campaign_id(self) -> str:
        return str(self._aggregates[CAMPAIGN].id)

    def play(self, entry: int, events: Sequence[Event]) -> None:
        """Takes in the next entry, or refuses one that a reader could not replay."""
        try:
            (_check_record if entry else _check_opening)(events)
            restates = getattr(events[0].fact, "restates", False)
            for event in events:
                self._take(entry, event, restates)
            touched = {event.originator_id for event in events} - {ENTRIES}
            self._unsettled |= touched
            if getattr(events[0].fact, "merged_in", None) in (None, entry):
                touched, self._unsettled = self._unsettled, set()
            else:  # The story holds together again only when the merge closes.
                touched = set()
            if restates:
                self._aggregates |= {stream: replay(effective(self._streams[stream])) for stream in touched}
            for stream in touched:
                self._check_aggregate(stream)
            for stream, kinds in streams_named(tuple(part for e in events for part in (e.stamp, e.fact))):
                _require(stream in self._streams and kind_of(stream) in kinds)
        except MISFITS:
            raise InvalidInput(
                _("Entry {entry} is sealed, but it does not fit the history before it.", entry=entry)
            ) from None

    def _take(self, entry: int, event: Event, restates: bool) -> None:
        stream = event.originator_id
        held = self._streams.setdefault(stream, [])
        held.append(event)
        self.events.append(event)
        _require(stream in (CAMPAIGN, ENTRIES) or is_id(stream))
        _require((event.stamp.entry, event.originator_version) == (entry, len(held)))
        if not restates:
            self._aggregates[stream] = event.fact.evolve(self._aggregates.get(stream), event)

    def _check_aggregate(self, stream: str) -> None:
        aggregate = self._aggregates[stream]
        if aggregate is None and stream != CAMPAIGN:  # A correction has removed it.
            return
        _require(type(aggregate) is _AGGREGATES[kind_of(stream)])
        if isinstance(aggregate, Campaign):
            _require(all(type(self._aggregates[each]) is Warband for each in aggregate.warbands))
        if isinstance(aggregate, Warband):
            _require(all(type(self._aggregates[each]) is Officer for each in aggregate.officers))


def _check_opening(events: Sequence[Event]) -> None:
    (event,) = events
    if not isinstance(opened := event.fact, CampaignOpened):
        raise TypeError
    if opened.format != FORMAT_VERSION:
        raise too_new(f"format {opened.format}")
    _require(event.originator_id == CAMPAIGN and re.fullmatch("[0-9a-f]{32}", opened.id) is not None)


def _check_record(events: Sequence[Event]) -> None:
    """An entry's events must lie in the slots that its first row declares."""
    first, *rest = events
    if not isinstance(record := first.fact, EntryRecorded):
        raise TypeError
    slots = {rewrite.slot for rewrite in record.rewrites} if record.restates else {(first.stamp.entry, 0)}
    _require(first.originator_id == ENTRIES)
    for event in rest:
        _require(not isinstance(event.fact, EntryRecorded | CampaignOpened))
        _require(record.restates if type(event.fact) is Retracted else event.stamp.slot in slots)


def _require(holds: bool) -> None:
    if not holds:
        raise ValueError
