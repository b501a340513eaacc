"""What differs between two sheets of one warband."""

from collections.abc import Iterator
from typing import Any

from attrs import fields, frozen

from ledger.model.flags import Flag
from ledger.model.holdings import shown_name
from ledger.model.vocabulary import Term
from ledger.text.language import N_, _
from projections.replay.history import Moment
from projections.warband.sheet import OfficerLine, Sheet, sheet_of

LABELS = {
    "warband": N_("Warband"),
    "nation": N_("Nation"),
    "gold": N_("Gold"),
    "luck": N_("Luck"),
    "captain": N_("Captain"),
    "prisoners": N_("Prisoners"),
    "sailors": N_("Sailors"),
    "ships": N_("Ships"),
    "hold": N_("Hold"),
    "retired": N_("Retired"),
    "skills": N_("Skills"),
    "post": N_("Post"),
    "gear": N_("Gear"),
    "injuries": N_("Injuries"),
    "name": N_("Name"),
    "status": N_("Status"),
    "xp": N_("XP"),
    "ability": N_("Ability"),
    "house_ability": N_("House ability"),
    "fight": N_("Fight"),
    "shooting": N_("Shooting"),
    "reaction": N_("Reaction"),
    "misses": N_("Games to miss"),
    "rank": N_("Rank"),
    "primary": N_("Primary list"),
    "secondary": N_("Secondary list"),
    "captor": N_("Captor"),
    "note": N_("Note"),
    "player": N_("Player"),
    "flag": N_("Flag"),
    "tallies": N_("Tallies"),
}


@frozen
class Change:
    warband: str
    officer: str | None
    field: str
    """A key of the sheet's JSON. Someone who is on one sheet only has a `name` or `warband` of None there."""
    before: Any
    after: Any

    @property
    def _joins_or_goes(self) -> bool:
        return self.field == "name" and None in (self.before, self.after)

    @property
    def label(self) -> str:
        what = _("On the roster") if self._joins_or_goes else _(LABELS[self.field])
        return f"{self.officer}: {what}" if self.officer else what

    def shown(self, value: Any) -> str:
        """`before` or `after`, as a sheet prints it."""
        if isinstance(value, tuple):
            return ", ".join(map(self.shown, value)) or "-"
        if isinstance(value, Term | Flag):
            return value.label
        if value is None or isinstance(value, bool) or self._joins_or_goes:
            return _("yes") if value else "-"
        if self.field == "post":
            return shown_name(value)
        return f"{value}+" if self.field in ("shooting", "reaction") else str(value)


@frozen
class Difference:
    warband: str
    changes: tuple[Change, ...]
    entries: tuple[int, ...]
    """The warband's entries that lie between the two points."""


def changes(before: Sheet | None, after: Sheet | None) -> list[Change]:
    if before is None or after is None:
        names = [sheet.warband if sheet else None for sheet in (before, after)]
        return [Change(name, None, "warband", *names) for name in names if name]
    found = [Change(after.warband, None, *change) for change in _unequal(before, after)]
    old, new = ({officer.id: officer for officer in sheet.officers} for sheet in (before, after))
    for key, officer in (old | new).items():
        if key in old and key in new:
            differing = [change for change in _unequal(old[key], officer) if change[0] != "captain"]
        else:
            differing = [("name", officer.name if key in old else None, officer.name if key in new else None)]
        found += [Change(after.warband, officer.name, *change) for change in differing]
    return found


def _unequal(before: Sheet | OfficerLine, after: Sheet | OfficerLine) -> Iterator[tuple[str, Any, Any]]:
    for field in fields(type(before)):
        if field.name in LABELS and getattr(before, field.name) != getattr(after, field.name):
            yield field.name, getattr(before, field.name), getattr(after, field.name)


def difference(first: Moment, second: Moment, warband: str) -> Difference:
    sheets = [sheet_of(moment, warband) if moment.get(warband) else None for moment in (first, second)]
    earlier, later = sorted((first, second), key=lambda moment: moment.cut.at)
    between = (e.stamp.number for e in later.warband_events(warband) if e.stamp.place > earlier.cut.at)
    return Difference(later.name(warband), tuple(changes(*sheets)), tuple(dict.fromkeys(between)))
