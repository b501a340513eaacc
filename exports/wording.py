"""The phrases of a sheet, shared by every format."""

from ledger.language import _, ngettext
from ledger.vocabulary import Status
from projections.sheet import OfficerLine, Sheet


def subtitle(sheet: Sheet) -> str:
    return _("{nation} · turn {turn}", nation=sheet.nation.label, turn=sheet.turn)


def captain(sheet: Sheet) -> str:
    return sheet.captain or _("the succession is open")


def xp(officer: OfficerLine) -> str:
    return "?" if officer.xp is None else str(officer.xp)


def status(officer: OfficerLine) -> str:
    said = _("captive of {captor}", captor=officer.captor) if officer.captor else officer.status.label
    if officer.misses and officer.status is not Status.DEAD:
        said += ", " + ngettext("misses {n} game", "misses {n} games", officer.misses)
    return said


def ability(officer: OfficerLine) -> str:
    if officer.ability and officer.ability_off:
        return f"{officer.ability.label} ({officer.ability_off})"
    return officer.ability.label if officer.ability else ""


def skill_lists(officer: OfficerLine) -> str:
    groups = (", ".join(each.label for each in lists) for lists in (officer.primary, officer.secondary))
    return " / ".join(filter(None, groups))


def details(officer: OfficerLine) -> list[tuple[str, str]]:
    """The labelled lines under an officer's profile. Empty ones are left out."""
    lines = [
        (_("Ability"), ability(officer)),
        (_("Lists"), skill_lists(officer)),
        (_("Note"), officer.note or ""),
    ]
    return [(label, text) for label, text in lines if text]


def sections(sheet: Sheet) -> list[tuple[str, list[str]]]:
    """The titled lists under the officers. Empty ones are left out."""
    lists = [
        (_("Prisoners"), [str(prisoner) for prisoner in sheet.prisoners]),
        (_("Owed"), [f"{owed.prompt} ({owed.id})" for owed in sheet.owed]),
        (_("Note"), [sheet.note] if sheet.note else []),
    ]
    return [(title, lines) for title, lines in lists if lines]
