"""Checking a checkpoint: the page for people, and the answer for history_check.js."""

from functools import partial

from flask import Blueprint, Response, abort, jsonify, render_template, request

from keelbook import StorageError
from keelbook.web.context import checkpoint, club
from keelbook.web.files import without_server_paths
from ledger.storage.seals import Checkpoint
from ledger.text.language import _
from projections.record.seasons import season_of
from projections.record.verification import SOUND, corrections_in_words

page = Blueprint("verifying", __name__)
MOST_CHARACTERS = 10_000
"""Two of a chat's longest messages. Spelled out in an address, they still fit a request."""
MOST_CODES = 20
MOST_REMEMBERED = 50
"""Above all that history_check.js keeps."""


@page.get("/verify")
def verify() -> tuple[str, int]:
    """By GET, because a visitor may send nothing else, and so that an answer has an address."""
    text = "\n".join(request.args.getlist("checkpoint")).replace("\r\n", "\n")
    too_long = _(
        "That is over {most} characters. Paste only the part with the checkpoint.", most=MOST_CHARACTERS
    )
    show = partial(render_template, "verify.html", text=text, most=MOST_CHARACTERS, too_long=too_long)
    try:
        checkpoint()
        if len(text) > MOST_CHARACTERS:
            return show(trouble=too_long), 400
        codes = Checkpoint.all_in(text)
        if trouble := _trouble_with(text, codes):
            return show(trouble=trouble), 400
        answers = {code: club().verify(str(code), replay=False) for code in codes}
    except StorageError as error:
        return show(unreadable=without_server_paths(error).plain), 503
    return show(answers=answers, broken=Checkpoint.broken_in(text), counted=corrections_in_words), 200


def _trouble_with(text: str, codes: list[Checkpoint]) -> str | None:
    if len(codes) > MOST_CODES:
        return _("That holds over {most} checkpoints. Paste fewer at a time.", most=MOST_CODES)
    if codes or not text.strip():
        return None
    if Checkpoint.broken_in(text):
        return _("The checkpoint in this text is cut short or mistyped. Copy it again, to its very end.")
    return _("There is no checkpoint in this text. One looks like this: {example}", example=checkpoint())


def _relation_to(code: str) -> str:
    """An earlier season's checkpoint is no cause for alarm, unless the new one was begun without it."""
    if found := season_of(club().earlier_seasons(), Checkpoint.read(code)):
        return "earlier-season" if found[1] in ("same", "earlier") else found[1]
    return club().relation_to(code)


@page.get("/witness")
def check_history() -> Response:
    """`current` is read first: if the file is swapped meanwhile, the next check finds that out."""
    codes = request.args.getlist("checkpoint")
    if len(codes) > MOST_REMEMBERED:
        abort(400)
    current, relations = checkpoint(), {code: _relation_to(code) for code in codes}
    return jsonify(current=current, lost={code: how for code, how in relations.items() if how not in SOUND})
