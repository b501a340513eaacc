"""Keeping the roster, and adjusting XP, Luck and gold."""

from flask import Blueprint
from flask.typing import ResponseReturnValue

from keelbook import InvalidInput, Sheet
from keelbook.web.context import club, is_referee, runs
from keelbook.web.forms import Command, labelled, number, read_from, text
from keelbook.web.forms.between_games import (
    Builder,
    between_games_page,
    has_begun_advancing,
    officer_named,
    owed_for,
    recorded,
    rivals_of,
    serving,
    signed,
    warband_chosen,
    warband_command,
)
from ledger.model.vocabulary import Characteristic, Post
from ledger.text.language import _

page = Blueprint("roster", __name__)
SHIP = "ship/"


@page.route("/w/<warband>/roster", methods=["GET", "POST"])
def roster(warband: str) -> ResponseReturnValue:
    sheet = club().sheet(warband)
    return recorded(sheet, BUILDERS) or between_games_page(
        "roster.html",
        sheet,
        questions=owed_for(sheet, "succession", "advance"),
        may_rename=runs(sheet.id),
        officers=serving(sheet),
        patients=[
            (man.id, man.name) for man in sheet.officers if man.serving and (man.injuries or man.misses)
        ],
        advancing=_advancing(sheet),
        everyone=[(man.id, man.name) for man in sheet.officers],
        ships=[(SHIP + ship.name, f"{_('Ship')}: {ship.name}") for ship in sheet.ships],
        injuries=[
            (each.name, f"{man.name}: {each}")
            for man in sheet.officers
            if man.serving
            for each in man.injuries
        ],
        rivals=[(each.id, each.warband) for each in rivals_of(sheet)],
        characteristics=labelled(Characteristic),
        posts=[post.label for post in Post],
    )


def _advancing(sheet: Sheet) -> list[str]:
    """Whom to offer an advance. The referee may waive the book's thresholds."""
    free = club().may_advance(sheet.id)
    return [
        key for key, _name in serving(sheet) if key in free or has_begun_advancing(sheet, key) or is_referee()
    ]


def _about(do: str, sheet: Sheet, **fields: object) -> Command:
    return warband_command(do, sheet, officer=officer_named(sheet, text("officer")), **fields)


def _luck(sheet: Sheet) -> Command:
    if (how := text("how") or "") not in ("gain", "spend", "lose"):
        raise InvalidInput(_("This form is incomplete. Check it and send it again."))
    return warband_command("luck", sheet, reason=text("reason"), **{how: number("points")}) | read_from(
        gain="points", spend="points", lose="points"
    )


def _pay(sheet: Sheet) -> Command:
    rival = warband_chosen("rival")
    payment = warband_command(
        "pay", sheet, to=rival and rival.warband, gold=number("gold"), reason=text("reason")
    )
    return payment | read_from(to="rival")


def _rename(sheet: Sheet) -> Command:
    subject = text("subject")
    if subject and subject.startswith(SHIP):
        return warband_command("rename", sheet, ship=subject.removeprefix(SHIP), name=text("name"))
    return warband_command("rename", sheet, officer=officer_named(sheet, subject), name=text("name"))


BUILDERS: dict[str, Builder] = {
    "xp": lambda sheet: _about("xp", sheet, gain=number("gain")),
    "post": lambda sheet: _about("post", sheet, post=text("post")),
    "absent": lambda sheet: _about("absent", sheet, games=number("games"), reason=text("reason")),
    "scar": lambda sheet: _about("scar", sheet, lasting=text("lasting"), lowers=text("lowers")),
    "cure": lambda sheet: _about(
        "cure", sheet, lasting=text("lasting"), games=number("games"), price=number("price")
    ),
    "dismiss": lambda sheet: _about("dismiss", sheet),
    "note": lambda sheet: _about("note", sheet, text=text("text") or ""),
    "adjust": lambda sheet: warband_command("adjust", sheet, gold=signed("gold"), reason=text("reason")),
    "pay": _pay,
    "luck": _luck,
    "retire": lambda sheet: warband_command("retire", sheet),
    "rename": _rename,
}
