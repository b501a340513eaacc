"""Giving an entry another place in the story, and suggesting one."""

from collections.abc import Iterator, Sequence
from typing import Any

from flask import Blueprint, url_for
from flask.typing import ResponseReturnValue

from commands.advice.aftermath_order import BetterOrder
from keelbook import InvalidInput, LogEntry
from keelbook.web.context import club
from keelbook.web.forms import filled, posted, refuse, screen, text
from keelbook.web.forms.review import Review
from keelbook.web.forms.reviewing import entries_from, review, save_reviewed
from ledger.text.language import _
from ledger.text.phrases import Phrase

page = Blueprint("moving", __name__)
AFTER_AN_ENTRY = "entry"


@page.route("/entry/<int:n>/move", methods=["GET", "POST"])
def move(n: int) -> ResponseReturnValue:
    entry, seen = entries_from(n)[0], Review()
    place = text("after") if text("as_of") == AFTER_AN_ENTRY else text("as_of")
    if posted() and not place:
        refuse(InvalidInput(_("Choose its new place.")), at="as_of")
    elif posted():
        reason = Phrase.HAPPENED_FIRST.unless_changed(text("reason"))
        seen = review([filled(do="move", entry=n, as_of=place, reason=reason)])
    if done := save_reviewed(seen, then=url_for("entry.card_page", n=n)):
        return done
    return screen("move.html", entry=entry, places=list(_places()), seen=seen)


def _places() -> Iterator[tuple[str, str]]:
    """Each as a point and in words, in story order."""
    for turn in club().chronicle().turns:
        for battle in turn.battles:
            yield f"before:{battle.name}", _("Turn {n}, before {battle}", n=turn.number, battle=battle.name)
            yield f"battle:{battle.name}", _("Turn {n}, after {battle}", n=turn.number, battle=battle.name)
        yield f"turn:{turn.number}", _("Turn {n}, at its end", n=turn.number)
    yield AFTER_AN_ENTRY, _("After an entry, by its number")


@page.app_template_global()
def moves_to_suggest(entries: Sequence[LogEntry]) -> list[BetterOrder]:
    """After a save: a capture or an injury that was typed after an entry which it would have changed."""
    return [better for entry in entries if (better := club().better_order(entry.entry))]


@page.app_template_global()
def move_address(better: BetterOrder) -> str:
    """The Move page with its form filled in. Opening it records nothing."""
    fields = {"as_of": AFTER_AN_ENTRY, "after": better.as_of, "reason": Phrase.HAPPENED_FIRST.words}
    draft: dict[str, Any] = {f"f.{name}": value for name, value in fields.items()}
    return url_for("moving.move", n=better.entry, draft="move", **draft)
