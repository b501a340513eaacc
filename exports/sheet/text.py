"""A sheet for the terminal."""

from click import style, unstyle

from exports.sheet import wording
from exports.terminal.layout import WIDTH, bold, columns, dim, hanging
from ledger.model.vocabulary import Status
from ledger.text.language import _
from projections.warband.sheet import OfficerLine, Sheet

COLOURS = {Status.FIT: "green", Status.WOUNDED: "yellow", Status.ABSENT: "yellow", Status.CAPTIVE: "red"}


def sheet_as_text(sheet: Sheet) -> str:
    officers = wording.in_order(sheet)
    heading = ["", _("Officer"), _("Rank"), *wording.profile_labels(), _("Status")]
    header, *rows = columns([heading, *map(_row, officers)], right={3, 4, 5, 6})
    rule = dim("─" * min(max(len(unstyle(row)) for row in (header, *rows)), WIDTH))
    figures = ((_("Gold"), sheet.gold), (_("Luck"), sheet.luck), (_("Captain"), wording.captain(sheet)))
    lines = [
        f"{style(sheet.warband, bold=True, fg='cyan')}  {wording.subtitle(sheet)}",
        "    ".join(f"{label} {bold(str(value))}" for label, value in figures),
        rule,
        dim(header),
    ]
    for officer, row in zip(officers, rows, strict=True):
        lines.append(row)
        if officer.serving:
            lines += [hanging(dim(f"     {label}: "), [text]) for label, text in wording.details(officer)]
    lines.append(rule)
    if sections := wording.sections(sheet):
        width = max(len(title) for title, _entries in sections) + 2
        lines += [hanging(bold(title.ljust(width)), entries) for title, entries in sections]
        lines.append(rule)
    return "\n".join([*lines, *map(dim, (sheet.when, *wording.before_checkpoint(sheet), sheet.checkpoint))])


def _row(officer: OfficerLine) -> list[str]:
    return [
        "*" if officer.captain else "",
        bold(officer.name) if officer.serving else dim(officer.name),
        officer.rank.label,
        *wording.profile_cells(officer),
        style(wording.status(officer), fg=COLOURS.get(officer.status), dim=not officer.serving),
    ]
