"""What a correction or a ruling asks of the slots that it names."""

from attrs import frozen

from ledger.entries import Step
from ledger.events import Slot
from projections.replay.story import Version


@frozen
class Edit:
    """What a person wants of one slot."""

    steps: tuple[Step, ...] | None = None
    """None leaves its commands as they are."""
    keep: str | None = None
    """A reason to waive whatever rule it now breaks."""
    target: bool = False
    """A refusal here is the refusal of the whole correction, not a block."""
    dice_of: Version | None = None
    """The version whose dice come first, if not the latest."""


@frozen
class Plan:
    edits: dict[Slot, Edit]
    undoes: int | None = None
