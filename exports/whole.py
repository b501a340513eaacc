"""The whole campaign as one file."""

from pathlib import Path

from exports.database.schema import database_of
from exports.output import replacing
from ledger.errors import InvalidInput
from ledger.model.vocabulary import not_one_of
from ledger.progress import Progress
from ledger.storage.archive import archive_lines
from ledger.text.language import _
from projections.replay.history import History, Moment
from projections.replay.points import Cutter, Point

FORMS = ("jsonl", "sqlite")


def _write_archive(history: History, out: Path) -> None:
    checkpoint = history.checkpoint()
    with out.open("wb") as file:
        file.writelines(archive_lines(history.ledger.rows(-1, checkpoint.entry), checkpoint))


def export_campaign(history: History, out: Path, form: str, at: Point, progress: Progress) -> None:
    if form not in FORMS:
        raise not_one_of(form, FORMS)
    if form == "jsonl" and at is not None:
        raise InvalidInput(
            _("A jsonl archive always holds the whole history. Leave out --at, or use --format sqlite.")
        )
    with replacing(out) as draft:
        if form == "jsonl":
            _write_archive(history, draft)
        else:
            moment = Moment(history, Cutter(history, None).cut(at))
            draft.write_bytes(database_of(moment, None if at is None else str(at), progress))
