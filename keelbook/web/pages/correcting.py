"""Undoing and correcting an entry, or making up for it with plain entries of today."""

from flask import Blueprint, abort, request, url_for
from flask.typing import ResponseReturnValue

from keelbook import Change, InvalidInput, LogEntry
from keelbook.typed import command_summaries, whole_number
from keelbook.web.context import club
from keelbook.web.forms import Command, filled, posted, recorded_with, refuse, screen, text, ticked
from keelbook.web.forms.editor import Editor, blank_editor, editor_of
from keelbook.web.forms.review import Review
from keelbook.web.forms.reviewing import entries_from, review, save_reviewed
from ledger.entries import MERGE
from ledger.text.language import _

page = Blueprint("correcting", __name__)
MOST_UNDONE = 200
INSERTIONS = ("before", "after")
NOT_INSERTED = ("confirm", "correct", "move", "undo", "ruling")


@page.route("/entry/<int:n>/undo", methods=["GET", "POST"])
def undo(n: int) -> ResponseReturnValue:
    entries = _one_form(n)
    standing = [entry for entry in entries if not entry.void] or entries[:1]
    seen = review(_undoing([entry.entry for entry in standing]))
    if done := save_reviewed(seen, then=url_for("front.campaign")):
        return done
    return screen("undo.html", entries=entries, seen=seen)


def _undoing(entries: list[int]) -> list[Command]:
    """Last first. But half of a late game can block a later battle, and then they all go in one step."""
    one_by_one = [{"do": "undo", "entry": entry} for entry in reversed(entries)]
    at_once = [one_by_one[-1] | {"also": [{"entry": entry, "with": []} for entry in entries[1:]]}]
    return at_once if entries[1:] and not _passes(one_by_one) and _passes(at_once) else one_by_one


def _passes(commands: list[Command]) -> bool:
    return not club().rehearse(commands).refusal


def _one_form(n: int) -> list[LogEntry]:
    entries = entries_from(n)
    through = whole_number(request.args.get("through", str(n)))
    if through == n:
        return entries[:1]
    if isinstance(through, int) and n < through < n + MOST_UNDONE and through in recorded_with(entries[0]):
        return entries[: through - n + 1]
    raise InvalidInput(
        _("Entries are undone together only if one form recorded them, and {n} at most.", n=MOST_UNDONE)
    )


@page.route("/entry/<int:n>/correct", methods=["GET", "POST"])
def correct(n: int) -> ResponseReturnValue:
    entry, how = entries_from(n)[0], request.args.get("how", "amend")
    verbs = {do: _(summary) for do, summary in command_summaries().items() if do not in NOT_INSERTED}
    do = request.args.get("do", "adjust")
    if how not in ("amend", "void", *INSERTIONS) or do not in verbs:
        abort(404)
    if entry.do in ("confirm", "correct", "move", "undo", MERGE) and not entry.versions:
        return screen("correct_original.html", entry=entry)
    editor = {"amend": editor_of("with", entry), "void": None}.get(how, blank_editor("with", do))
    seen = _reviewed(n, how, editor) if posted() else Review()
    made_up = made_up_by(n)
    instead = [] if made_up else compensation(seen, n)
    if done := save_reviewed(seen, then=url_for("entry.card_page", n=n)):
        return done
    if instead and (done := save_reviewed(seen, url_for("front.campaign"), "compensate", instead)):
        return done
    return screen(
        "correct.html",
        entry=entry,
        how=how,
        do=do,
        verbs=verbs,
        editor=editor,
        seen=seen,
        instead=instead,
        made_up=made_up,
    )


def _reviewed(n: int, how: str, editor: Editor | None) -> Review:
    try:
        commands = editor.read() if editor else []
    except InvalidInput as error:
        refuse(error)
        return Review(error=error)
    fields = filled(do="correct", entry=n, reason=text("reason"), insert=how in INSERTIONS and how)
    return review([fields | filled(looked_up=ticked("looked_up")) | {"with": commands}])


def compensation(seen: Review, entry: int) -> list[Command]:
    """Empty unless they can express every figure that moves."""
    if not (seen.ready and seen.preview):
        return []
    found = [_entry_for(change) for change in seen.preview.changes]
    if not all(found):
        return []
    return [command | {"reason": seen.reason, "makes_up_for": entry} for command in filter(None, found)]


def made_up_by(entry: int) -> list[LogEntry]:
    return club().compensations(entry)


def _entry_for(change: Change) -> Command | None:
    """Rules may double or cap what is entered, so each way is tried until one lands on the figure."""
    for way in _ways(change):
        command = way | {"warband": change.warband}
        moved = club().rehearse([command | {"reason": change.field}]).changes
        if [(each.field, each.after) for each in moved] == [(change.field, change.after)]:
            return command
    return None


def _ways(change: Change) -> list[Command]:
    if change.field not in ("gold", "luck"):
        return []
    by = change.after - change.before
    if change.field == "gold":
        return [{"do": "adjust", "gold": by}]
    if by > 0:
        return [{"do": "luck", "gain": by}]
    return [{"do": "luck", cause: n} for n in (-by, -by // 2) if n for cause in ("lose", "spend")]
