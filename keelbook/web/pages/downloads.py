"""Every export as a download, and the evening's digest to copy."""

import json
import re
from collections.abc import Callable
from functools import partial
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

from flask import Blueprint, Response, abort, make_response, render_template, request, send_file

from exports.formats import RENDERERS, html_in_place_of
from exports.sheet.spreadsheet import roster_template
from exports.terminal.book_toml import book_as_toml
from exports.typeset import has_typst
from keelbook import InvalidInput, NotAllowed, render
from keelbook.web.context import club, next_games, sees_passages, sheets
from keelbook.web.pages.sheet import point, sheet_asked_for
from ledger.storage.seals import Checkpoint
from ledger.text.language import _
from projections.book.keys import passage_key
from projections.book.view import without_passages

page = Blueprint("downloads", __name__)
SHEET_FORMS = [form for form in RENDERERS["Sheet"] if form != "text"]
TYPES = {
    "csv": "text/csv",
    "html": "text/html",
    "json": "application/json",
    "jsonl": "application/jsonl",
    "keelbook": "application/octet-stream",
    "md": "text/markdown",
    "pdf": "application/pdf",
    "png": "image/png",
    "sqlite": "application/vnd.sqlite3",
    "toml": "application/toml",
    "txt": "text/plain",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
"""Never guessed: Python would ask Windows's registry, where Excel claims CSV as its own format."""


@page.get("/downloads")
def downloads() -> tuple[str, int]:
    at, trouble = request.args.get("day", "").strip() or point(), None
    try:
        digest = club().digest(at)
    except InvalidInput as error:
        digest, at, trouble = club().digest(), None, error.plain
    shown = {"digest": digest, "at": at, "trouble": trouble, "turn": next_games().turn}
    page = render_template("downloads.html", sheets=sheets(retired=True), forms=SHEET_FORMS, **shown)
    return page, 422 if trouble else 200


@page.app_template_global()
def gives_pdf() -> bool:
    """Whether a link may promise one."""
    return has_typst()


def hand_out(thing: object, name: str, form: str) -> Response:
    """A file's content, or a view, as a download. Without typst, a PDF or a PNG is left to the browser."""
    # People's names never become part of a path or a header as they stand.
    stem = re.sub(r"[^\w -]+", "_", name).strip(" _-")[:120] or "keelbook"
    if isinstance(thing, str | bytes):
        content = thing
    elif form in ("pdf", "png") and not has_typst():
        picture = f"{stem}.png" if form == "png" else None
        fill = partial(render_template, layout="printable.html", picture=picture)
        return make_response(html_in_place_of(thing, form, fill))
    else:
        content = render(thing, form, paper=request.args.get("paper", "a4"))
    data = content.encode() if isinstance(content, str) else content
    return send_file(BytesIO(data), as_attachment=True, mimetype=TYPES[form], download_name=f"{stem}.{form}")


@page.get("/w/<warband>/sheet.<form>")
def sheet_file(warband: str, form: str) -> Response:
    if form not in SHEET_FORMS:
        abort(404)
    sheet = sheet_asked_for(warband)
    name = _with_point(sheet.warband[:40], sheet.point) if sheet.point else sheet.warband
    return hand_out(sheet, name, form)


def _with_point(name: str, heading: str) -> str:
    """A long point loses its middle, since its end says whether a sheet is as known then."""
    asked = re.sub("[“”«»,]", "", heading)
    return f"{name} - {asked if len(asked) <= 76 else f'{asked[:45]}_{asked[-30:]}'}"


def _whole(
    form: Literal["jsonl", "txt", "sqlite", "html"], at: str | None = None, *, notes: bool = False
) -> bytes:
    with TemporaryDirectory() as folder:
        club().export(out := Path(folder, "export"), form, at, notes=notes)
        return out.read_bytes()


def _campaign_file() -> bytes:
    with TemporaryDirectory() as folder:
        club().copy_to(out := Path(folder, "copy"))
        return out.read_bytes()


def _pocket() -> bytes:
    return _whole("html", point(), notes=request.args.get("notes") in ("on", "1"))


def _template(form: str) -> bytes:
    return roster_template(form)


AT_A_POINT: dict[str, Callable[[], object]] = {
    "pack.pdf": lambda: club().pack(at=point()),
    **{f"chronicle.{form}": lambda: club().chronicle(point()) for form in ("pdf", "html", "md")},
    "evening.png": lambda: club().evening(point()),
    "pocket.html": _pocket,
    **{f"finale.{form}": lambda: club().finale(point()) for form in ("png", "pdf", "html", "md")},
}
FILES: dict[str, Callable[[], object]] = {
    **AT_A_POINT,
    "campaign.keelbook": _campaign_file,
    "archive.jsonl": lambda: _whole("jsonl"),
    "club.txt": lambda: _whole("txt"),
    "database.sqlite": lambda: _whole("sqlite"),
    "book.toml": lambda: book_as_toml(club().book() if sees_passages() else without_passages(club().book())),
    "template.csv": lambda: _template("csv"),
    "template.xlsx": lambda: _template("xlsx"),
}
RESTORABLE = ("campaign.keelbook", "archive.jsonl", "club.txt")
WHOLE_HISTORY = (*RESTORABLE, "database.sqlite")


def _ever_quoted() -> bool:
    """A sealed history keeps a passage even after it is removed or undone."""
    log = club().log()
    typed = [entry.commands for entry in log] + [each.commands for entry in log for each in entry.versions]
    return f'"{passage_key("")}' in json.dumps(typed, default=str)


@page.get("/download/<name>")
def campaign_file(name: str) -> Response:
    if name not in FILES:
        abort(404)
    if name in WHOLE_HISTORY and not sees_passages() and _ever_quoted():
        raise NotAllowed(_("This file holds passages of the supplement, so only the club's players get it."))
    stem, _dot, extension = name.partition(".")
    if name in AT_A_POINT and (at := point()):
        called = _with_point(f"{club().name()[:30]}-{stem}", club().point_in_words(at))
    elif name == "club.txt":  # A chat holds many, and the latest has the highest number.
        called = f"{club().name()[:60]}-{Checkpoint.read(club().checkpoint()).entry}"
    else:
        called = f"{club().name()[:60]}-{stem}"
    return hand_out(FILES[name](), called, extension)
