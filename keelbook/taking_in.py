"""Taking in a campaign that somebody has sent: its own file, an archive or a club file."""

from pathlib import Path
from tempfile import TemporaryDirectory

from keelbook.campaign import Campaign
from ledger.errors import Damaged, InvalidInput, KeelbookError
from ledger.storage.archive_lines import SQLITE_HEADER
from ledger.storage.raw_reading import read_bytes
from ledger.text.language import _


def take_in(source: Path, path: Path, name: str) -> Campaign:
    """A new campaign at `path`, with the same checkpoint. A refusal calls `source` by `name`."""
    with TemporaryDirectory() as scratch:
        archive = source
        try:
            if read_bytes(source, len(SQLITE_HEADER)) == SQLITE_HEADER:
                with Campaign(source) as campaign:
                    campaign.export(archive := Path(scratch, "archive"), "jsonl")
            return Campaign.restore(archive, path)
        except Damaged as error:
            message = _("{name} is damaged. Salvage it on the computer that it came from.", name=name)
            raise InvalidInput(message) from error
        except KeelbookError as error:
            cause = str(error).replace(str(archive), name).replace(str(source), name)
            message = _(
                "{name} was not taken in as a campaign or an archive. {cause}", name=name, cause=cause
            )
            raise InvalidInput(message) from error
