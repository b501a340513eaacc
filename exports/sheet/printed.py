"""Sheets and the game-night pack, on paper and as a picture. The words are set here, not the look."""

from typing import TYPE_CHECKING, Any

from exports.flags import flag_svg
from exports.html import Fill, render_html
from exports.qr import qr_for_typst
from exports.sheet import wording
from exports.sheet.pack_pages import house_rules, reference, slip
from exports.typeset import typeset
from ledger.model.vocabulary import Status
from ledger.text.language import _
from projections.warband.sheet import OfficerLine, Sheet

if TYPE_CHECKING:
    from projections.battle.pack import Pack

PHONE_PPI = 216
"""Makes the 360 pt page of picture.typ 1,080 pixels wide."""


def sheet_as_pdf(sheet: Sheet, paper: str = "a4") -> bytes:
    return typeset("sheet", _sheet(sheet), paper)


def sheet_as_png(sheet: Sheet) -> bytes:
    return typeset("picture", _sheet(sheet), form="png", ppi=PHONE_PPI)


def pack_as_pdf(pack: "Pack", paper: str = "a4") -> bytes:
    return typeset("pack", _pack(pack) | {"sheets": [_sheet(sheet) for sheet in pack.sheets]}, paper)


def pack_as_html(pack: "Pack", fill: Fill = render_html) -> str:
    return fill("pack.html", sheets=pack.sheets, **_pack(pack))


def _pack(pack: "Pack") -> dict[str, Any]:
    return {
        "title": wording.in_campaign(pack.campaign, _("Game-night pack")),
        "slip": slip(pack),
        "reference": reference(pack),
        "house": house_rules(pack),
    }


def _sheet(sheet: Sheet) -> dict[str, Any]:
    officers = wording.in_order(sheet)
    return {
        "warband": sheet.warband,
        "flag": flag_svg(sheet.flag, alone=True),
        "subtitle": wording.subtitle(sheet),
        "gold": (_("Gold"), str(sheet.gold)),
        "luck": (_("Luck"), str(sheet.luck)),
        "captain": (_("Captain"), wording.captain(sheet)),
        "luck_spent": _("Luck spent"),
        "officers": (_("Officers"), [_officer(officer) for officer in officers if officer.serving]),
        "sections": wording.sections(sheet),
        "sailors": (_("Sailors"), _("Sailors lost"), wording.sailor_boxes(sheet)),
        "gone": (_("Struck off the roll"), [_gone(officer) for officer in officers if not officer.serving]),
        "when": sheet.when,
        "checkpoint": sheet.checkpoint,
        "before_checkpoint": wording.before_checkpoint(sheet),
        "qr": qr_for_typst(sheet.checkpoint),
    }


def _officer(officer: OfficerLine) -> dict[str, Any]:
    return {
        "name": officer.name,
        "rank": f"{_('Captain')} · {officer.rank.label}" if officer.captain else officer.rank.label,
        "status": wording.status(officer),
        "fit": officer.status is Status.FIT and not officer.owes_injury,
        "profile": wording.profile(officer),
        "details": _details(officer),
        "ticks": wording.ticks(officer),
    }


def _details(officer: OfficerLine) -> list[tuple[str, str, str]]:
    """Each line has room for a remark, and the ability's is its reminder."""
    remarks = {_("Ability"): wording.reminder(officer)}
    return [(label, text, remarks.get(label, "")) for label, text in wording.details(officer)]


def _gone(officer: OfficerLine) -> tuple[str, str]:
    figures = f"{officer.rank.label}, {officer.profile}, {wording.labelled_xp(officer)}"
    details = (f"{label}: {text}" for label, text in wording.details(officer))
    return officer.name, " · ".join((wording.status(officer), figures, *details))
