"""The whole campaign as one file."""

from collections.abc import Iterator
from datetime import date
from pathlib import Path

from exports.database.schema import database_of
from exports.output import replacing
from exports.pocket import pocket_as_html
from ledger.errors import InvalidInput
from ledger.model.vocabulary import not_one_of
from ledger.progress import Progress
from ledger.storage.archive import archive_lines
from ledger.storage.club_file import wrapped
from ledger.text.language import _
from projections.chronicle.pocket import pocket_copy
from projections.replay.history import History, Moment
from projections.replay.points import At, Cutter, read_point

FORMS = ("jsonl", "txt", "sqlite", "html")


def _archive(history: History) -> Iterator[bytes]:
    checkpoint = history.checkpoint()
    return archive_lines(history.ledger.rows(-1, checkpoint.entry), checkpoint)


def export_campaign(
    history: History,
    out: Path,
    form: str,
    at: At,
    progress: Progress,
    *,
    name: str,
    made: date,
    notes: bool,
) -> None:
    """`name`, `made` and `notes` are for the pocket copy. The other forms always hold every note."""
    if form not in FORMS:
        raise not_one_of(form, FORMS)
    if form in ("jsonl", "txt") and at is not None:
        raise InvalidInput(
            _(
                "A {form} archive always holds the whole history. Leave out --at, or use --format sqlite.",
                form=form,
            )
        )
    with replacing(out) as draft:
        if form == "jsonl":
            with draft.open("wb") as file:
                file.writelines(_archive(history))
        elif form == "txt":
            draft.write_bytes(wrapped(_archive(history)))
        elif form == "html":
            copy = pocket_copy(history, read_point(at), name=name, made=made, notes=notes, progress=progress)
            draft.write_bytes(pocket_as_html(copy).encode())
        else:
            moment = Moment(history, Cutter(history, None).cut(read_point(at)))
            draft.write_bytes(database_of(moment, None if at is None else str(at), progress))
