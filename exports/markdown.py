"""Markdown in which people's text stays text."""

import re
from collections.abc import Iterable, Sequence

from exports.sheet import wording
from ledger.text.language import _
from projections.warband.sheet import Sheet

_MARKUP = re.compile(r"[\\`*_\[\]<>|&~#$]|^[-+=]|(?<=\d)[.)](?= |$)(?<=^\d.)|:(?=//)")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])")


def escaped(text: object) -> str:
    """On one line, with every character that could start markup escaped."""
    return _LIST_NUMBER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", " ".join(str(text).split())))


def table(heading: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [list(map(escaped, heading)), ["---"] * len(heading), *(list(map(escaped, row)) for row in rows)]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def bullets(lines: Iterable[str]) -> str:
    return "\n".join(f"- {escaped(line)}" for line in lines)


def sheet_as_markdown(sheet: Sheet) -> str:
    heading = [_("Officer"), _("Rank"), *wording.profile_labels(), _("Status"), _("Details")]
    rows = [
        [
            officer.name,
            officer.rank.label,
            *wording.profile_cells(officer),
            wording.status(officer),
            " ".join(f"{label}: {text}." for label, text in wording.details(officer)),
        ]
        for officer in sheet.officers
    ]
    parts = [
        f"# {escaped(sheet.warband)}",
        escaped(f"{sheet.when}. {wording.particulars(sheet)}."),
        table([_("Gold"), _("Luck"), _("Captain")], [[sheet.gold, sheet.luck, wording.captain(sheet)]]),
        table(heading, rows),
        *(f"## {title}\n\n{bullets(lines)}" for title, lines in wording.sections(sheet)),
        *wording.before_checkpoint(sheet),
        f"`{sheet.checkpoint}`",
    ]
    return "\n\n".join(parts)
