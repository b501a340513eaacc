"""The field by which an entry of today says which earlier one it makes up for."""

from commands.engine.run import Run
from ledger.errors import check_recorded
from ledger.text.language import N_

MAKES_UP_FOR = N_("The earlier entry whose mistake this one makes up for.")


def check_made_up_for(run: Run, entry: int | None) -> None:
    if entry:
        check_recorded(entry, run.stamp.entry - 1)
