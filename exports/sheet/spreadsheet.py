"""A sheet as a spreadsheet, laid out so that `import` reads it back."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from exports.sheet.wording import listed
from ledger.errors import InvalidInput
from ledger.model.holdings import known_name, shown_name
from ledger.model.league import tally_title
from ledger.model.officer import LastingInjury, Skill
from ledger.model.vocabulary import Nation, Rank, SkillList, Term
from ledger.text.language import _, current_language
from projections.warband.roster_columns import (
    Heading,
    OfficerHeading,
    ShipHeading,
    WarbandHeading,
    guarded,
    in_list,
)
from projections.warband.sheet import Count, OfficerLine, Sheet, ShipLine, Stack

Row = Sequence[str | int | None]
Record = Mapping[Any, str | int | None]
WIDEST_COLUMN = 40
LONGEST_CELL = 32_767
"""Excel's limit. openpyxl cuts a longer text without a word."""


def sheet_as_csv(sheet: Sheet) -> bytes:
    return _as_csv(_sheet_rows(sheet))


def sheet_as_xlsx(sheet: Sheet) -> bytes:
    return _as_xlsx(_sheet_rows(sheet))


def roster_template(form: str) -> bytes:
    warband: Record = {
        WarbandHeading.WARBAND: _("Example warband"),
        WarbandHeading.NATION: Nation.ENGLISH,
        WarbandHeading.GOLD: 0,
        WarbandHeading.LUCK: 0,
        WarbandHeading.SAILORS: None,
        WarbandHeading.HOLD: None,
        WarbandHeading.NOTE: None,
    }
    captain: Record = {
        OfficerHeading.NAME: _("Example officer"),
        OfficerHeading.CAPTAIN: _("yes"),
        OfficerHeading.RANK: Rank.VETERAN,
        OfficerHeading.PRIMARY: SkillList.MELEE,
        OfficerHeading.SECONDARY: SkillList.PISTOLS,
        OfficerHeading.GEAR: _stacks([Stack("rapier", 2)]),
    }
    rows = [[_("An example: write your own warband over it.")], [], *_layout(warband, [captain], [{}])]
    return _as_xlsx(rows) if form == "xlsx" else _as_csv(rows)


def _sheet_rows(sheet: Sheet) -> list[Row]:
    warband: Record = {
        WarbandHeading.WARBAND: sheet.warband,
        WarbandHeading.NATION: sheet.nation,
        WarbandHeading.GOLD: sheet.gold,
        WarbandHeading.LUCK: sheet.luck,
        WarbandHeading.SAILORS: sheet.sailors,
        WarbandHeading.HOLD: _stacks(sheet.hold),
        WarbandHeading.NOTE: sheet.note,
        WarbandHeading.PRISONERS: listed(sheet.prisoners),
        WarbandHeading.TURN: sheet.turn,
        WarbandHeading.WHEN: sheet.when,
        WarbandHeading.CHECKPOINT: sheet.checkpoint,
        WarbandHeading.COLOUR: sheet.flag.colour,
        WarbandHeading.EMBLEM: sheet.flag.emblem,
    }
    league = {WarbandHeading.PLAYER: sheet.player, WarbandHeading.TALLIES: _tallies(sheet.tallies)}
    warband = {**warband, **{heading: value for heading, value in league.items() if value}}
    return _layout(
        warband, [_officer(each) for each in sheet.officers], [_ship(each) for each in sheet.ships]
    )


def _layout(warband: Record, officers: Sequence[Record], ships: Sequence[Record]) -> list[Row]:
    rows: list[Row] = list(warband.items())
    for kind, records in ((OfficerHeading, officers), (ShipHeading, ships)):
        if records:
            rows += [[], list(kind), *([record.get(heading) for heading in kind] for record in records)]
    return rows


def _officer(officer: OfficerLine) -> Record:
    lists = (OfficerHeading.PRIMARY, OfficerHeading.SECONDARY, OfficerHeading.EXTRA)
    return {
        **{heading: getattr(officer, heading, None) for heading in OfficerHeading},
        **dict(zip(lists, (*officer.primary, *officer.secondary), strict=False)),
        OfficerHeading.CAPTAIN: _("yes") if officer.captain else None,
        OfficerHeading.ABILITY: f"{officer.ability.label} {officer.house_ability}"
        if officer.ability and officer.house_ability
        else officer.ability,
        OfficerHeading.POST: shown_name(officer.post or ""),
        OfficerHeading.SKILLS: listed(map(_skill, officer.skills)),
        OfficerHeading.GEAR: _stacks(officer.gear),
        OfficerHeading.TALLIES: _tallies(officer.tallies),
        OfficerHeading.INJURIES: listed(
            LastingInjury(in_list(each.name), each.lowers) for each in officer.injuries
        ),
    }


def _ship(ship: ShipLine) -> Record:
    modifications = listed(map(_thing, ship.modifications))
    return dict(
        zip(ShipHeading, (ship.name, ship.model, ship.guns, modifications, ship.taken_from), strict=True)
    )


def _thing(stored: str) -> str:
    shown = shown_name(stored)
    return in_list(shown if known_name(shown) == stored else stored)


def _stacks(stacks: Iterable[Stack]) -> str:
    """With a plain x, because Russian Excel's code page has no times sign."""
    return listed(_thing(each.name) + (f" x{each.count}" if each.count != 1 else "") for each in stacks)


def _tallies(counts: Iterable[Count]) -> str:
    return listed(f"{in_list(tally_title(each.name))}: {each.count}" for each in counts)


def _skill(skill: Skill) -> str:
    place = f"{skill.list.label if skill.list else ''} {skill.number or ''}".strip()
    return f"{in_list(skill.name or '')} ({place})".strip() if place else in_list(skill.name or "")


def _worded(value: str | int | None) -> str | int | None:
    return value.label if isinstance(value, Term) else value


def _as_csv(rows: Iterable[Row]) -> bytes:
    text = io.StringIO()
    # Russian Excel puts a comma-separated line into one cell.
    writer = csv.writer(text, delimiter=";" if current_language() == "ru" else ",")
    for row in rows:
        writer.writerow(guarded(value) if isinstance(value, str) else value for value in map(_worded, row))
    return text.getvalue().encode("utf-8-sig")


def _as_xlsx(rows: Sequence[Row]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font

    if any(len(str(value)) > LONGEST_CELL for row in rows for value in row):
        raise InvalidInput(_("A list on this sheet is too long for a workbook's cell. Use csv."))
    book = Workbook()
    page = book.worksheets[0]
    page.title = _("Warband")
    bold, aligned = Font(name="Calibri", size=11, bold=True), Alignment("left", "top", wrap_text=True)
    for number, row in enumerate(rows, 1):
        for column, value in enumerate(row, 1):
            if value in (None, ""):
                continue
            cell = page.cell(number, column, _worded(value))
            if isinstance(value, str):
                cell.data_type = "s"
                # Keeps it text after somebody edits the cell.
                cell.quotePrefix = value.startswith(tuple("=+-@'"))
            if isinstance(value, Heading):
                cell.font = bold
            if len(row) > 2:
                cell.alignment = aligned
                size = page.column_dimensions[cell.column_letter]
                size.width = min(max(size.width, len(str(cell.value)) + 3), WIDEST_COLUMN)
            elif isinstance(value, int):
                cell.alignment = aligned
    page.column_dimensions["A"].width = max(page.column_dimensions["A"].width, 24)
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()
