"""The little that is read of a letter's entries: the command, its day and time, and the faces of its dice."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import date, datetime
from typing import Any

from attrs import frozen

from commands.engine.common_fields import Common
from commands.engine.fields import read_as
from commands.engine.orders import read_order
from commands.letters.chains import Chain, Sealed, continued
from commands.letters.text import damaged, too_new
from commands.merging.renumbering import CANDIDATE, Blanking
from ledger.entries import MERGE, EntryRecorded, KeptEntry
from ledger.errors import InvalidInput, StorageError
from ledger.model.dice import DieRolled, Thrower
from ledger.places import Slot, slot_number
from ledger.storage.archive_check import MISFITS
from ledger.storage.codec import decode
from ledger.storage.seals import SEAL_TOPIC, Head, seal
from ledger.streams import is_id
from ledger.text.spelling import fold
from projections.battle.slips import SLIP_COMMANDS
from projections.record.kept_rows import kept_in, original_rows, seal_in
from projections.record.merges import taken_back
from projections.record.waiting import declined_entries
from projections.replay.history import History
from projections.replay.points import THE_END
from projections.replay.twins import holder_of


@frozen
class Claimed:
    number: int
    own_seal: str
    seal: str
    """By which it is known: its own, unless it is proved to have been typed in a third copy."""
    command: dict[str, Any]
    day: date
    recorded: datetime
    faces: tuple[int, ...]
    """Of the dice that the sender's program is said to have rolled."""
    continued: bool
    merged_in: int | None
    follows: int | None
    """The entry behind which a merge put it, if that is not the end of the story."""
    kept: tuple[KeptEntry, ...]
    names: dict[str, str]
    """What its names meant, where a merge in the sender's copy may have given them to others."""
    needs: frozenset[int]
    """The entries that made what it speaks of, its battle included."""
    rival: str | None
    """The warband out of whose letter the sender took it. He only carries it."""
    again: bool
    """It is his own, and his phone has put it on top of a newer file."""
    on_top: bool

    @property
    def by(self) -> str | None:
        return self.command.get("by")

    @property
    def closes_a_merge(self) -> bool:
        return bool(self.command["do"] == MERGE)


class Known:
    """What this copy has made of the entries that were typed elsewhere since the fork, by their seals."""

    def __init__(self, history: History, fork: int) -> None:
        self.story = story = history.story
        self.seen = {
            origin.seal if (origin := story.entry(row[1]).origin) else seal_in(row): row[1]
            for row in history.ledger.rows(fork, history.head.entry, [SEAL_TOPIC])
        }
        undone = taken_back(story, range(fork + 1, story.head + 1))
        self.held = {its_seal: number for its_seal, number in self.seen.items() if number not in undone}
        """Without those whose merge was undone, which are judged afresh."""
        self.declined = declined_entries(story, fork)

    def decline_of(self, entry: Claimed) -> tuple[int, str] | None:
        return self.declined.get(entry.seal) or self.declined.get(entry.own_seal)

    def stands(self, number: int) -> bool:
        return all(each.steps for each in self.story.versions(holder_of(self.story.same_as, number))[-1:])

    def was_left_out(self, entry: Claimed) -> bool:
        versions = self.story.versions(self.held.get(entry.seal, 0))
        return bool(versions) and not any(each.steps for each in versions)


def claimed_entries(ours: History, chain: Chain, known: Known) -> list[Claimed]:
    try:
        events = [[decode(*row) for row in each.rows] for each in chain.entries]
    except StorageError:
        raise too_new() from None
    records = [each[0].fact for each in events if type(each[0].fact) is EntryRecorded]
    if len(records) < len(events) or not all(each.recorded.tzinfo for each in records):
        raise damaged()
    reader = _Reader(ours, chain, known, records)
    try:
        return [
            reader.read(sealed, record, tuple(_faces(sealed.head.entry, its)), its[0].stamp.battle)
            for sealed, record, its in zip(chain.entries, records, events, strict=True)
        ]
    except InvalidInput:
        raise damaged() from None


def _faces(number: int, events: list[Any]) -> list[int]:
    dice = (each.fact for each in events if type(each.fact) is DieRolled and each.stamp.number == number)
    return [die.face for die in dice if die.source is not Thrower.TABLE and not die.carried]


class _Reader:
    def __init__(self, ours: History, chain: Chain, known: Known, records: list[EntryRecorded]) -> None:
        self.ours, self.known = ours, known
        self.theirs = continued(History(ours.ledger, ours.head), chain, ())
        """For the sender's own rows, to which what he keeps of other copies may refer."""
        self.brought = {n for n, each in enumerate(records, chain.fork + 1) if each.merged_in}
        kept = (kept for each in records for kept in each.kept)
        self.kept = {each.seal: each for each in (*kept, *kept_in(ours.story))} if self.brought else {}
        self.slots: dict[int, Slot] = {}
        """Where the sender says that his entries stand."""
        self.fork = chain.fork
        self.seals: set[str] = set()

    def read(
        self, sealed: Sealed, record: EntryRecorded, faces: tuple[int, ...], battle: str | None
    ) -> Claimed:
        number, own, command = sealed.head.entry, sealed.head.seal, record.step.command
        if record.is_merge:
            other = _printable(command.get("other"))
            by = read_as(Common, {"by": record.by} if record.by else {}).by
            command, late = {"do": MERGE, "other": other} | ({"by": by} if by else {}), False
        else:
            order = read_order(command)
            command, late = order.in_full(), order.command.may_be_late
            if record.undoes and command["do"] == "undo":  # "The last" is another entry by now.
                command["entry"] = record.undoes
            if late and record.merged_in and "as_of" in command:  # The merge has placed it anew.
                command["as_of"] = THE_END
        self.slots |= {each.number: each.slot for each in record.rewrites if each.number != number}
        slot = next((each.slot for each in record.rewrites if each.number == number), (number, 0))
        follows = self._before(slot) if late and record.merged_in else None
        if not record.restates or record.late:
            self.slots[number] = slot
        known_by = self._first_seal(record) or own
        if known_by in self.seals or (own in self.known.seen and known_by not in self.known.seen):
            known_by = own
        self.seals.add(known_by)
        kept = tuple(each for each in record.kept if self._proved(each.seal))
        day, recorded = record.step.day, record.recorded.replace(microsecond=0)
        origin = record.origin if known_by != own else None
        placed = (step for each in record.rewrites if each.number == number for step in each.steps)
        bound = next(placed, record.step).names  # A late entry has them only in its slot.
        meant = bound.items() if any(each <= number for each in self.brought) else ()
        names = {label: it for label, it in meant if is_id(it) or label.startswith(CANDIDATE)}
        needs = Blanking()
        if not record.is_merge:
            needs.command(_asked(command))
            part_of = battle if command["do"] in SLIP_COMMANDS else None  # Shopping only follows one.
            for stream in filter(None, (part_of, *bound.values())):
                needs.text(stream)
        return Claimed(
            number,
            own,
            known_by,
            command,
            day,
            recorded,
            faces,
            record.continued,
            record.merged_in,
            follows,
            kept,
            names,
            frozenset(needs.met),
            _printable(origin.copy) if origin and origin.letter and not origin.again else None,
            bool(origin and origin.again),
            record.on_top and record.is_merge,
        )

    def _before(self, slot: Slot) -> int | None:
        shared = {n: each for n, each in self.ours.story.slot_of.items() if n <= self.fork}
        slots = (shared | self.slots).values()
        earlier = [each for each in slots if each < slot]
        return slot_number(max(earlier)) if 0 < len(earlier) < len(slots) else None

    def _first_seal(self, record: EntryRecorded) -> str | None:
        """Its origin counts only if the rows that have that seal hold this very command."""
        if not (origin := record.origin) or not (first := self._proved(origin.seal)):
            return None
        was, now = _gist(first), _gist(record)
        for filled_in in {"date", "battle"} - was.keys():  # As is done for a command that is placed late.
            now.pop(filled_in, None)
        there, here = Blanking(), Blanking()
        same = there.command(was) == here.command(now) and all(
            old == new or self._was_renumbered(new) for old, new in zip(there.met, here.met, strict=True)
        )
        return origin.seal if same and first.step.day == record.step.day else None

    def _was_renumbered(self, number: int) -> bool:
        """Only an entry that came with a merge had another number once."""
        if 0 < number <= self.fork:
            return bool(self.ours.story.entry(number).merged_in)
        return number in self.brought

    def _proved(self, its_seal: str) -> EntryRecorded | None:
        """The first row of the entry that has this seal."""
        if kept := self.kept.get(its_seal):
            with suppress(*MISFITS, StorageError, StopIteration):
                rows = list(original_rows(self.theirs, kept, self.kept))
                record = decode(*rows[0]).fact
                if seal(Head(kept.entry - 1, kept.previous), rows) == Head(kept.entry, its_seal):
                    return record if type(record) is EntryRecorded else None
        return None


def _asked(command: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in command.items() if key != "as_of"}


def _gist(record: EntryRecorded) -> dict[str, Any]:
    """The command in one spelling, without what a merge numbers anew: a candidate, or a battle's name."""
    command = record.step.command
    if not record.is_merge:
        command = _asked(read_order(command).in_full())
        command.pop("candidate", None)
        for field in {"battle", *["name"] * (command["do"] == "battle")} & command.keys():
            command[field] = unnumbered(command[field])
    if command["do"] == "undo":
        command["entry"] = record.undoes
    return dict(json.loads(json.dumps(command, sort_keys=True)))


def unnumbered(name: str) -> str:
    return re.sub(r" \(\d+\)$", "", fold(name))


def _printable(name: object) -> str:
    return "".join(each for each in str(name)[:80] if each.isprintable())
