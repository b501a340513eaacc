"""What a player is shown of his own entries, of a rival's letter, and of a file that has come."""

from datetime import date
from enum import StrEnum

from attrs import frozen


@frozen
class OwnEntry:
    seal: str
    """By which every copy knows it."""
    day: date
    lines: tuple[str, ...]
    entry: int | None = None
    """Its number in the phone's file, if it is there."""
    why: str | None = None
    """Why it is held, was declined or does not stand."""


@frozen
class Outbox:
    unsent: tuple[OwnEntry, ...]
    waiting: tuple[OwnEntry, ...]
    held: tuple[OwnEntry, ...]
    """They are on no sheet until the referee has decided."""
    held_unsent: int
    """How many of `held` have never been sent."""
    text: str
    """All that the referee has not taken, as letters."""
    mark: str
    """For `mark_sent`."""
    trouble: str | None = None
    """Why there is no `text`, and what to do."""


class Verdict(StrEnum):
    READY = "ready"
    TAKEN = "taken"
    OWN = "own"
    WAITS = "waits"
    UNREADABLE = "unreadable"


@frozen
class RivalsLetter:
    line: int
    """Where it begins in the text."""
    verdict: Verdict
    warband: str | None = None
    lines: tuple[str, ...] = ()
    """What it has that is new here."""
    why: str | None = None
    """Why it waits or cannot be read."""


class Relation(StrEnum):
    SAME = "same"
    NEWER = "newer"
    OLDER = "older"
    REWRITTEN = "rewritten"
    NEXT_SEASON = "next-season"
    OTHER = "other"


@frozen
class LostEntry:
    entry: int
    day: date
    lines: tuple[str, ...]


@frozen
class Arrival:
    relation: Relation
    checkpoint: str
    """The new file's."""
    warband_id: str | None = None
    """His warband's id in the new file. None if that has no such warband."""
    replaced: bool = False
    """If not, the lists say what replacing would do."""
    taken: tuple[OwnEntry, ...] = ()
    waiting: tuple[OwnEntry, ...] = ()
    """On top of the new file. For a next season: all that was not known to be taken."""
    declined: tuple[OwnEntry, ...] = ()
    fallen: tuple[OwnEntry, ...] = ()
    """They no longer stand."""
    held: tuple[OwnEntry, ...] = ()
    differs_from: int | None = None
    """The first of the club's entries that an older or rewritten file lacks."""
    lost: tuple[LostEntry, ...] = ()
    """The club's entries from that one on."""
    players_copy: bool = False
    """The file is a phone's own copy, and not the club's."""
    extends: bool | None = None
    """Whether a next season goes on from what the phone saw.

    None if it was begun from a later checkpoint: only the old season's last file can show that.
    """
