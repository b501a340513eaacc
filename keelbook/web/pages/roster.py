"""Keeping the roster, and adjusting XP, Luck and gold."""

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue

from keelbook import InvalidInput, Sheet
from keelbook.web.context import club, is_referee, runs
from keelbook.web.forms import Command, labelled, number, read_from, text
from keelbook.web.forms.between_games import (
    Builder,
    between_games_page,
    officer_named,
    owed_for,
    recorded,
    rivals_of,
    serving,
    signed,
    warband_chosen,
    warband_command,
)
from ledger.model.holdings import shown_name
from ledger.model.vocabulary import Characteristic, Post
from ledger.text.language import N_, _

page = Blueprint("roster", __name__)
SHIP = "ship/"
ACTIONS = {
    "adjust": (N_("Gold"), "coins"),
    "pay": (N_("Pay another warband"), "hand-coins"),
    "luck": (N_("Luck"), "clover"),
    "note": (N_("Note"), "sticky-note"),
    "rename": (N_("Rename"), "pencil"),
    "retire": (N_("Leave the campaign"), "door-open"),
    "xp": (N_("Award XP"), None),
    "post": (N_("Post"), None),
    "absent": (N_("Absence"), None),
    "scar": (N_("Lasting injury"), None),
    "cure": (N_("A cure"), None),
    "dismiss": (N_("Dismiss an officer"), None),
}
"""Each with its title and its icon. Those without one are about a man, and are listed on his page.

`?do=` opens one, and `officer` or `ship` says whom it is about.
"""


@page.route("/w/<warband>/roster", methods=["GET", "POST"])
def roster(warband: str) -> ResponseReturnValue:
    sheet = club().sheet(warband)
    man = next((each for each in sheet.officers if each.id == request.args.get("officer")), None)
    back = url_for("sheet.officer_page", officer=man.id) if man else None
    if done := recorded(sheet, BUILDERS, back):
        return done
    men = [each for each in sheet.officers if each.serving]
    patients = [(each.id, each.name) for each in men if each.injuries or each.misses]
    rivals = [(each.id, each.warband) for each in rivals_of(sheet)]
    barred = {"pay": not rivals, "cure": not (patients or man), "retire": not is_referee()}
    offered = ["rename"] if sheet.retired else [key for key in ACTIONS if not barred.get(key)]
    offered, do = offered if runs(sheet.id) else [], text("form") or request.args.get("do")
    return between_games_page(
        "roster.html",
        sheet,
        questions=owed_for(sheet, "succession"),
        actions={key: {"title": _(title), "sign": sign} for key, (title, sign) in ACTIONS.items()},
        about_a_man=[key for key, (_title, sign) in ACTIONS.items() if not sign],
        offered=offered,
        do=do if do in offered else None,
        man=man,
        post=shown_name(man.post) if man and man.post else "",
        ship=SHIP + request.args.get("ship", ""),
        officers=serving(sheet),
        patients=patients,
        everyone=[(each.id, each.name) for each in sheet.officers],
        ships=[(SHIP + ship.name, f"{_('Ship')}: {ship.name}") for ship in sheet.ships],
        injuries=[
            (injury.name, str(injury) if man else f"{each.name}: {injury}")
            for each in ([man] if man else men)
            for injury in each.injuries
        ],
        rivals=rivals,
        characteristics=labelled(Characteristic),
        posts=[post.label for post in Post],
    )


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
