"""The one page of backups. The referee, the launcher's first page and a host's operator each show it."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from io import BytesIO
from pathlib import Path
from typing import Any

from attrs import frozen
from flask import redirect, render_template, request, send_file
from flask.typing import ResponseReturnValue

from exports.pocket import pocket_as_html
from keelbook import KeelbookError, PutBack
from keelbook.putting_back import no_such_backup, opened, put_back
from keelbook.web.context import checkpoint_taken
from keelbook.web.files import without_server_paths
from ledger.storage.backup_folders import Backup
from ledger.storage.backup_list import survey
from projections.chronicle.pocket import pocket_copy


@frozen
class BackupsPage:
    path: Path
    address: str
    layout: str
    mend_links: Callable[[PutBack], object]
    shut: Callable[[], AbstractContextManager[object]] = nullcontext
    """Keeps the server's other requests from the file and the links."""
    any_season: bool = False

    def answer(self, **values: Any) -> ResponseReturnValue:
        """To the request in hand. `values` are for the template."""
        backups = survey(self.path)
        newest_first = sorted(backups.copies, key=lambda each: _folder(each) == backups.folder)[::-1]
        copies = {
            ("" if _folder(each) == backups.folder else "second/") + Path(each.path).name: each
            for each in newest_first
        }
        name, plan, refusal = request.args.get("backup"), None, None
        backup = copies.get(name or "")
        try:
            if name and not backup:
                raise no_such_backup()
            if backup and request.args.get("to") == "download":
                return _download(backup)
            if backup and request.args.get("to") == "look":
                return self._look(backup)
            if backup:
                plan = self._put_back(backup, None)
            if backup and request.method == "POST":
                with self.shut():
                    self.mend_links(self._put_back(backup, request.form.get("file", "")))
                return redirect(f"{self.address}?replaced=1", 303)
        except KeelbookError as error:
            refusal = without_server_paths(error).plain
        values |= {"backups": backups, "copies": copies, "name": name, "plan": plan, "refusal": refusal}
        return render_template(
            "backups.html", page=self, readable=checkpoint_taken(), **values
        ), 422 if refusal else 200

    def _put_back(self, backup: Backup, seen: str | None) -> PutBack:
        """Without `seen` it only tells what would happen."""
        path = Path(backup.path)
        return put_back(self.path, path, dry_run=seen is None, expect=seen, any_season=self.any_season)

    def _look(self, backup: Backup) -> str:
        with opened(backup) as history:
            copy = pocket_copy(history, None, name=self.path.stem, made=backup.made.date(), notes=False)
        notice = render_template("backup_look.html", backup=backup, page=self)
        return pocket_as_html(copy).replace("<body>", f"<body>{notice}", 1)


def _folder(backup: Backup) -> str:
    return str(Path(backup.path).parent)


def _download(backup: Backup) -> ResponseReturnValue:
    path = Path(backup.path)
    try:
        content = BytesIO(path.read_bytes())
    except OSError:
        raise no_such_backup() from None
    return send_file(content, "application/octet-stream", as_attachment=True, download_name=path.name)
