"""Limits on what commands record. A short line can ask for thousands of items, or repeat a long text."""

from collections.abc import Sequence

from ledger.errors import InvalidInput
from ledger.events import Event
from ledger.storage.archive_lines import LONGEST_LINE
from ledger.storage.codec import EventMapper
from ledger.text.language import _

MOST_CHANGES = 100_000
CHANGES_A_COMMAND = 50
"""What each command of a script adds to the allowance, so that length alone never passes it."""
LARGEST_ENTRY = LONGEST_LINE - 2**20
_ROW_FRAME = 100
"""More than an archive's line spends on a row besides its topic and state."""
_FEW_EVENTS = 20
"""The limits on fields keep so few well under LARGEST_ENTRY, unless they hold a correction's commands."""


def check_changes(changes: int, commands: int = 0) -> None:
    if changes > (limit := MOST_CHANGES + CHANGES_A_COMMAND * commands):
        raise InvalidInput(
            _("That makes more than {n} changes at once, counting each item. Record it in parts.", n=limit)
        )


def check_entry(events: Sequence[Event], *, restates: bool) -> None:
    """An entry takes one line of an archive, and whatever is stored must fit there."""
    if not restates and len(events) <= _FEW_EVENTS:
        return
    size = 0
    for row in map(EventMapper().to_stored_event, events):
        if (size := size + len(row.topic) + len(row.state) + _ROW_FRAME) > LARGEST_ENTRY:
            raise InvalidInput(
                _("The entry would be larger than the limit of {n} MB.", n=LARGEST_ENTRY >> 20)
            )
