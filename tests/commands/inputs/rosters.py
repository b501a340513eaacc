"""Rosters for tests, written as text with a bar between cells."""

import io

from openpyxl import Workbook

from keelbook import survey_roster

TOP = "Warband|Salts\nNation|Dutch\nGold|43\nLuck|2\n\n"
HEADINGS = "Officer|Rank|Primary list|Secondary list|XP|Gear\n"
"""Row 6 under TOP."""
MEN = "Hale|Veteran|Melee|Pistols|19|Cutlass\nPike|Novice|Muskets|Speed|4|Musket\n"
USUAL = TOP + HEADINGS + MEN


def book_of(text, **more_sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in ({"Main": text} | more_sheets).items():
        sheet = book.create_sheet(name)
        for row in rows.splitlines():
            sheet.append([int(cell) if cell.isdigit() else cell or None for cell in row.split("|")])
    return book


def saved(book):
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def surveyed(roster, **ways):
    return survey_roster(saved(book_of(roster) if isinstance(roster, str) else roster), "xlsx", {}, **ways)


def passed(roster):
    return {each.cell: each.text for each in roster.report.passed_over}


def men(roster, key):
    return {man["name"]: man.get(key) for man in roster.command["officers"]}


def stacks(*pairs):
    return [{"name": name, "count": count} for name, count in pairs]
