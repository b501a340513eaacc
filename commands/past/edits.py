"""What a command that changes the past asks of the slots that it names."""

from attrs import frozen

from ledger.entries import Step, Twin
from ledger.places import Slot
from projections.replay.story import Story, Version


@frozen
class Edit:
    """What a person wants of one slot. If the slot's entry stands elsewhere today, it moves there."""

    steps: tuple[Step, ...] | None = None
    """None leaves its commands as they are."""
    keep: str | None = None
    """A reason to waive whatever rule it now breaks."""
    target: bool = False
    """A refusal here is the refusal of the whole command, not a block."""
    dice_of: Version | None = None
    """The version whose dice come first, if not the latest."""
    merged: bool = False
    """The steps are not new ones: they keep their days, and break no rule that nobody was shown."""
    origin: tuple[Story, int] | None = None
    """The other copy's story and the entry's number in it, if the steps are as they stand there."""


Edits = dict[Slot, Edit]


@frozen
class Plan:
    edits: Edits
    undoes: int | None = None
    reason: str = ""
    """Why, for the later entries that are kept."""
    looked_up: bool = False
    """The figures in the new commands were read for what those say now."""
    twins: tuple[Twin, ...] = ()
    takes_back: tuple[int, ...] = ()
    restores: tuple[int, ...] = ()
    """These three are stored as they are, in `EntryRecorded`."""
