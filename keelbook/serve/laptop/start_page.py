"""The launcher's first page: a new campaign, the demo, a file, or one that is in the user's documents."""

import os
import secrets
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from itertools import count
from pathlib import Path
from threading import Lock

from attrs import frozen
from flask import Flask, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from platformdirs import user_documents_path
from werkzeug.exceptions import RequestEntityTooLarge

from keelbook import Campaign, Damaged, InvalidInput, KeelbookError, NotAllowed, PutBack, StorageError
from keelbook.demo import create_demo
from keelbook.serve.apps import create_served_bare_app
from keelbook.serve.laptop.last_launch import last_launch
from keelbook.web import guards
from keelbook.web.backups_page import BackupsPage
from keelbook.web.files import damage_of, in_onedrive, salvage_beside, salvaged_from, take_in_upload
from keelbook.web.keyring import Keyring
from keelbook.web.pages.merging import LARGEST_COPY
from ledger.storage.damage import backups_of
from ledger.storage.new_file import is_campaign
from ledger.storage.seals import Checkpoint
from ledger.text.language import _
from ledger.text.system_errors import cause_of

_choosing = Lock()
"""Or a double click would give two files one name."""


def campaigns_folder() -> Path:
    return user_documents_path() / "Keelbook"


def demo_path() -> Path:
    return campaigns_folder() / "demo.keelbook"


def _kept() -> dict[str, Path]:
    return {path.name: path for path in sorted(campaigns_folder().glob("*.keelbook")) if path != demo_path()}


def _chosen(choice: str) -> Path:
    folder = campaigns_folder()
    if choice not in ("new", "demo", "file"):
        return _kept().get(choice) or abort(404)
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise StorageError(
            _("{path} cannot be written: {cause}.", path=folder, cause=cause_of(error))
        ) from error
    numbered = (folder / f"campaign-{number}.keelbook" for number in count(1))
    path = demo_path() if choice == "demo" else next(each for each in numbered if not each.exists())
    if choice == "file":
        return _taken_in(path)
    if choice == "new":
        Campaign.create(path, name=request.form.get("name") or None).close()
    elif not path.exists():
        create_demo(path).close()
    return path


def _taken_in(path: Path) -> Path:
    """A file that is opened twice comes to one campaign."""
    if not (sent := request.files.get("file")) or not sent.filename:
        raise InvalidInput(_("Choose a file."))
    kept = {each.checkpoint: each.path for each in map(_glance, _kept().values())}
    with take_in_upload(sent, path) as campaign:
        checkpoint = Checkpoint.read(campaign.checkpoint())
    if checkpoint in kept:
        path.unlink()
    return kept.get(checkpoint, path)


@frozen
class _Glance:
    path: Path
    label: str
    checkpoint: Checkpoint | None = None


def _glance(path: Path) -> _Glance:
    """A file that cannot be read is still offered: opening it says what is wrong."""
    with suppress(KeelbookError), Campaign(path) as campaign:
        label = path.name if (name := campaign.name()) == path.stem else f"{name} ({path.name})"
        return _Glance(path, label, Checkpoint.read(campaign.checkpoint()))
    return _Glance(path, path.name)


def _labels() -> dict[str, str]:
    """Copies of one campaign say how far each goes."""
    kept = [_glance(path) for path in _kept().values()]
    copies = Counter(each.checkpoint.campaign for each in kept if each.checkpoint)
    return {
        each.path.name: _("{name}, up to entry {n}", name=each.label, n=each.checkpoint.entry)
        if each.checkpoint and copies[each.checkpoint.campaign] > 1
        else each.label
        for each in kept
    }


def _known() -> dict[str, Path]:
    """The files that this page may salvage. The one that was open last can lie anywhere."""
    last = [Path(path)] if (path := last_launch().campaign) else []
    return {str(each): each for each in (*_kept().values(), demo_path(), *last)}


def _name_of(path: str | Path) -> str:
    """For an address, which cannot hold a path."""
    return sha256(os.fsencode(path)).hexdigest()[:16]


def _page(typed: str = "", **values: object) -> str:
    kept, folder = _labels(), campaigns_folder()
    return render_template(
        "start.html",
        folder=folder,
        kept=kept,
        name_of=_name_of,
        typed=typed,
        synced=in_onedrive(folder),
        **values,
    )


def _answer(open_campaign: Callable[[Path], str]) -> ResponseReturnValue:
    if "salvage" in request.form:
        damaged = _known().get(request.form["salvage"]) or abort(404)
        return _page(saved=salvage_beside(damaged), damaged=damaged)
    if "salvaged" in request.form:
        made = {name: path for each in _known().values() for name, path in salvaged_from(each).items()}
        path = made.get(request.form["salvaged"]) or abort(404)
    else:
        try:
            with _choosing:
                path = _chosen(request.form.get("open", ""))
        except InvalidInput as error:
            return _page(request.form.get("name", ""), refusal=error.plain), 422
    try:
        return redirect(open_campaign(path), 303)
    except Damaged as error:
        return _page(damage=error, damaged=path)
    except StorageError:
        if not _is_lost(path):
            raise
        return _page(lost=True, damaged=path)


def _is_lost(path: Path) -> bool:
    return not is_campaign(path) and bool(backups_of(path))


def create_start_app(token: str, open_campaign: Callable[[Path], str]) -> Flask:
    """The token in the path is also what keeps another site from posting here."""
    app = create_served_bare_app((), guards.plain_text)

    def admit(given: str) -> None:
        if not secrets.compare_digest(given.encode(errors="replace"), token.encode()):
            raise NotAllowed(_("Open the link that Keelbook printed in its window."))

    @app.route("/start/<given>/backups/<name>", methods=["GET", "POST"])
    def backups(given: str, name: str) -> ResponseReturnValue:
        """Of a file too damaged to open."""
        admit(given)
        path = next((each for each in _known().values() if _name_of(each) == name), None) or abort(404)

        def mend_links(done: PutBack) -> None:
            with Campaign(path) as campaign:
                Keyring.of(campaign).follow(done.warbands_before, done.warbands_after)

        if "replaced" in request.args:
            return redirect(open_campaign(path), 303)
        page = BackupsPage(path, request.path, "bare.html", mend_links)
        return page.answer(back=url_for("start", given=given))

    @app.route("/", defaults={"given": ""})
    @app.route("/start/<given>", methods=["GET", "POST"])
    def start(given: str) -> ResponseReturnValue:
        admit(given)
        if request.method == "POST":
            request.max_content_length = LARGEST_COPY
            try:
                return _answer(open_campaign)
            except RequestEntityTooLarge:
                message = _(
                    "This page takes at most {size} MB. Choose the club file, which is smaller.",
                    size=LARGEST_COPY >> 20,
                )
                return _page(refusal=message), 413
        last = last_launch().campaign
        return _page(damage=last and damage_of(Path(last)), lost=last and _is_lost(Path(last)), damaged=last)

    return app
