"""How large a hosted campaign may grow. The laptop's has no limit."""

from pathlib import Path

from keelbook import Refused
from keelbook.web.context import club, hosted
from ledger.text.language import _

LARGEST_HOSTED = 32 * 2**20
"""A copy of this size can still be sent to the merging page."""


def size_of(path: Path) -> int:
    """Zero for a file that is gone. Whoever reads it will say so."""
    try:
        return path.stat().st_size
    except OSError:
        return 0


def check_room_to_record() -> None:
    if hosted() and size_of(club().path) >= LARGEST_HOSTED:
        raise Refused(
            _(
                "This campaign has reached {size} MB, the most that this server keeps, so nothing was "
                "recorded. The referee can start the next season, or download the campaign and go on with it "
                "on a laptop.",
                size=LARGEST_HOSTED >> 20,
            )
        )
