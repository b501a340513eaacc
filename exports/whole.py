"""The whole campaign as one file."""

from collections.abc import Callable
from pathlib import Path

from exports.output import replacing
from ledger.archive import archive_lines
from ledger.errors import InvalidInput
from ledger.language import _
from ledger.spelling import quoted
from projections.history import History


def _write_archive(history: History, out: Path) -> None:
    ledger, checkpoint = history.ledger, history.checkpoint()
    with (
        out.open("wb") as file,
        ledger.plain_errors(),
        ledger.recorder.rows(through=checkpoint.entry) as rows,
    ):
        file.writelines(archive_lines(rows, checkpoint))


FORMS: dict[str, Callable[[History, Path], None]] = {"jsonl": _write_archive}


def export_campaign(history: History, out: Path, form: str) -> None:
    if form not in FORMS:
        raise InvalidInput(_("{text} is not one of: {known}.", text=quoted(form), known=", ".join(FORMS)))
    with replacing(out) as draft:
        FORMS[form](history, draft)
