"""Taking in a campaign that somebody has sent: its own file, an archive or a club file."""

from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from keelbook.campaign import Campaign
from keelbook.other_copy import letters_in
from keelbook.sent_file import Form, called, checked_copy, form_of
from ledger.errors import Damaged, InvalidInput, KeelbookError
from ledger.storage.archive import archive_lines
from ledger.storage.new_file import check_name_is_free
from ledger.text.language import _


def take_in(source: Path, path: Path, name: str) -> Campaign:
    """A new campaign at `path`, with the same checkpoint. It never overwrites.

    A refusal calls `source` by `name`, and leaves no file.
    """
    check_name_is_free(path)
    name = "".join(each if each.isprintable() else "?" for each in name)
    try:
        with called(name, source):
            return _restored(source, path, name)
    except Damaged as error:
        message = _("{name} is damaged. Salvage it on the computer that it came from.", name=name)
        raise InvalidInput(message) from error
    except KeelbookError as error:
        said, plain = (
            _("{name} was not opened. {why}", name=name, why=why) for why in (str(error), error.plain)
        )
        raise InvalidInput(said, plain=plain) from error


def _restored(source: Path, path: Path, name: str) -> Campaign:
    if (form := form_of(source)) is Form.OTHER:
        raise InvalidInput(_what_it_is(source))
    if form is Form.ARCHIVE:
        return Campaign.restore(source, path)
    # A campaign file goes through an archive too: that checks every entry, and keeps nothing else of it.
    with TemporaryDirectory(prefix="keelbook-sent-") as folder:
        with checked_copy(source, name) as history, (archive := Path(folder, "archive")).open("wb") as file:
            file.writelines(archive_lines(history.ledger.rows(-1, history.head.entry), history.checkpoint()))
        return Campaign.restore(archive, path)


def _what_it_is(source: Path) -> str:
    with suppress(InvalidInput):
        if letters_in(source):
            return _("It holds a player's letter, not a campaign. Open the campaign, then paste the letter.")
    return _("It is not a campaign. Choose a club file (.txt), a .keelbook file or an archive (.jsonl).")
