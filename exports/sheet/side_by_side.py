"""A warband as it is, beside the same warband as a correction or ruling would leave it."""

from exports.sheet import wording
from exports.terminal.layout import bold, columns, dim
from ledger.text.language import _
from projections.warband.sheet import Sheet, WhatIf


def _cells(sheet: Sheet | None) -> dict[str, tuple[str, str]]:
    if sheet is None:
        return {}
    cells = {
        "gold": (_("Gold"), str(sheet.gold)),
        "luck": (_("Luck"), str(sheet.luck)),
        "captain": (_("Captain"), wording.captain(sheet)),
    }
    for man in sheet.officers:
        parts = (
            man.profile,
            wording.labelled_xp(man),
            man.ability and man.ability.label,
            wording.status(man),
        )
        cells[man.id] = man.name, ", ".join(filter(None, parts))
    return cells


def what_if_rows(pair: WhatIf) -> list[tuple[str, str, str]]:
    """A label, its value as it is, and its value as it would be."""
    left, right = _cells(pair.as_is), _cells(pair.as_restated)
    absent = ("", "-")
    return [
        (label, left.get(key, absent)[1], right.get(key, absent)[1])
        for key, (label, _value) in (left | right).items()
    ]


def what_if_as_text(pair: WhatIf) -> str:
    rows = [
        ["*", label, was, bold(becomes)] if was != becomes else ["", label, dim(was), dim(becomes)]
        for label, was, becomes in what_if_rows(pair)
    ]
    return "\n".join(columns([["", bold(pair.warband), _("as it is"), _("as restated")], *rows]))
