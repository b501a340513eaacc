"""The phrases of a sheet, shared by every format."""

from collections.abc import Iterable

from ledger.model.holdings import shown_name
from ledger.model.vocabulary import Characteristic, Status
from ledger.storage.seals import Checkpoint
from ledger.text.language import _, ngettext, written
from projections.rulebook.abilities import REMINDERS
from projections.warband.sheet import OfficerLine, Sheet

MOST_SAILOR_BOXES = 100
XP_BOXES = 5


def listed(things: Iterable[object]) -> str:
    return ", ".join(map(written, things))


def in_campaign(campaign: str | None, said: str) -> str:
    return f"{campaign} · {said}" if campaign else said


def subtitle(sheet: Sheet) -> str:
    return f"{sheet.point} · {particulars(sheet)}" if sheet.point else particulars(sheet)


def particulars(sheet: Sheet) -> str:
    said = in_campaign(
        sheet.campaign, _("{nation} · turn {turn}", nation=sheet.nation.label, turn=sheet.turn)
    )
    player = _("played by {player}", player=sheet.player) if sheet.player else None
    return " · ".join(filter(None, (said, player, _("Retired") if sheet.retired else None)))


def captain(sheet: Sheet) -> str:
    return sheet.captain or _("the succession is open")


def xp(officer: OfficerLine) -> str:
    return "?" if officer.xp is None else str(officer.xp)


def status(officer: OfficerLine) -> str:
    said = _("captive of {captor}", captor=officer.captor) if officer.captor else officer.status.label
    if officer.owes_injury and officer.status is Status.FIT:
        return _("injury not settled yet")
    if officer.misses and officer.status is not Status.DEAD:
        said += ", " + ngettext("misses {n} game", "misses {n} games", officer.misses)
    return said


def is_unfit(officer: OfficerLine) -> bool:
    """Whether his `status` is worth a word."""
    return officer.status is not Status.FIT or officer.owes_injury or bool(officer.misses)


def ticks(officer: OfficerLine) -> list[tuple[str, int]]:
    """What a player marks on paper during a game, and how many boxes each has."""
    ticks = [(_("Went out"), 1), (_("Taken captive"), 1), (_("XP earned"), XP_BOXES)]
    if officer.has_one_use:
        ticks.append((_("Ability used"), 1))
    return ticks


def post(officer: OfficerLine) -> str:
    return shown_name(officer.post or "")


def calling(officer: OfficerLine) -> str:
    return " · ".join(
        filter(None, (officer.rank.label, officer.ability and officer.ability.label, post(officer)))
    )


def ability(officer: OfficerLine) -> str:
    if officer.ability and officer.ability_off:
        return f"{officer.ability.label} ({officer.ability_off})"
    return officer.ability.label if officer.ability else ""


def skill_lists(officer: OfficerLine) -> str:
    groups = (", ".join(each.label for each in lists) for lists in (officer.primary, officer.secondary))
    return " / ".join(filter(None, groups))


def skills_due(officer: OfficerLine) -> str:
    n = officer.skills_due
    return ngettext("{n} starting skill to take", "{n} starting skills to take", n) if n else ""


def next_advance(officer: OfficerLine) -> str:
    if officer.advances_due:
        return _("earned, and still to be taken")
    if officer.next_advance_at is None or officer.xp is None:
        return ""
    return _("{n} more XP, at {total}", n=officer.next_advance_at - officer.xp, total=officer.next_advance_at)


def sailor_boxes(sheet: Sheet) -> list[int]:
    """A box to tick for each sailor who may be lost, in groups of five."""
    boxes = min(sheet.sailors, MOST_SAILOR_BOXES)
    return [min(boxes - first, 5) for first in range(0, boxes, 5)]


def details(officer: OfficerLine) -> list[tuple[str, str]]:
    """The labelled lines under an officer's profile. Empty ones are left out."""
    lines = [
        (_("Ability"), ability(officer)),
        (_("Effect"), (officer.house_ability or "") if officer.serving else ""),
        (_("Advance"), next_advance(officer)),
        (_("Lists"), skill_lists(officer)),
        (_("Skills"), listed(officer.skills)),
        (_("Reminder"), skills_due(officer)),
        (_("Post"), post(officer)),
        (_("Gear"), listed(officer.gear)),
        (_("Injuries"), listed(officer.injuries)),
        (_("Tallies"), listed(officer.tallies)),
        (_("Away"), officer.away_for or ""),
        (_("Note"), officer.note or ""),
    ]
    return [(label, text) for label, text in lines if text]


def sections(sheet: Sheet) -> list[tuple[str, list[str]]]:
    """The titled lists under the officers. Empty ones are left out."""
    lists = [
        (_("Sailors"), [str(sheet.sailors)] if sheet.sailors else []),
        (_("Ships"), [str(ship) for ship in sheet.ships]),
        (_("Hold"), [listed(sheet.hold)] if sheet.hold else []),
        (_("Prisoners"), [str(prisoner) for prisoner in sheet.prisoners]),
        (_("Tallies"), [listed(sheet.tallies)] if sheet.tallies else []),
        (_("Owed"), [owed.prompt for owed in sheet.owed]),
        (_("Note"), [sheet.note] if sheet.note else []),
    ]
    return [(title, lines) for title, lines in lists if lines]


def reminder(officer: OfficerLine) -> str:
    """What his ability does, while it works. That of a house ability is among his `details`."""
    if officer.ability and officer.ability.house:
        return ""
    return (
        _(REMINDERS[officer.ability])
        if officer.ability and officer.serving and not (officer.ability_off or officer.owes_injury)
        else ""
    )


def in_order(sheet: Sheet) -> list[OfficerLine]:
    """The captain first, and those who are gone last."""
    return sorted(sheet.officers, key=lambda officer: (not officer.serving, not officer.captain))


def profile(officer: OfficerLine) -> list[tuple[str, str]]:
    """His characteristics and XP, each with its label."""
    return list(zip(profile_labels(), profile_cells(officer), strict=True))


def profile_labels() -> list[str]:
    return [*(each.label for each in Characteristic), _("XP")]


def profile_cells(officer: OfficerLine) -> list[str]:
    return [*officer.profile.split("/"), xp(officer)]


def labelled_xp(officer: OfficerLine) -> str:
    return f"{_('XP')} {xp(officer)}"


def before_checkpoint(sheet: Sheet) -> list[str]:
    """A past sheet's own checkpoint is a later one than was kept at the time, so it gives both, and why."""
    if not (then := sheet.checkpoint_then):
        return []
    return [
        _("Checkpoint at entry {entry}: {code}", entry=Checkpoint.read(then).entry, code=then),
        _("With corrections up to entry {entry}:", entry=Checkpoint.read(sheet.checkpoint).entry),
    ]
