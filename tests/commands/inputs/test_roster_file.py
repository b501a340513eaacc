import csv
import io
import zipfile
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook, load_workbook

from commands.inputs.roster_file import survey_roster
from exports.formats import render
from keelbook import Campaign, KeelbookError
from ledger.text.language import speaking
from tests.keelbook.running import complaint, printed
from tests.support import do, figures, man

FORMS = pytest.mark.parametrize("form", ["csv", "xlsx"])
LANGUAGES = pytest.mark.parametrize("language", ["en", "ru"])
PLAIN = """Warband,Salts
Nation,Dutch
Gold,43
Luck,2
Officer,Rank,Primary list,Secondary list,Captain,Shooting,XP,Ability
Пётр,Veteran,Melee,Speed,yes,4,24,
Jan,Novice,Pistols,Agility,,5,3,
"""
ODD_NAMES = [
    *("=1+1", "@x", "-2+3", "+cmd", "'=x", "'Tis", 'Jo "Red", Jr; é', '"Q"', "Rum ×2", "a;=1+1;"),
    *("#N/A", "007", "Gold", "Melee 3", "Eye (Fight -1)", "Ёж x2"),
    *("12 pounder", "2x", "Rum 2 шт."),
    *("Rum + lime", "Axe [2]", "x2 Axe", "Axe 2x", "Eye -1 Fight", "Total", "Bones (dead)", "Graveyard"),
]


def read_roster(content, form, fields):
    return survey_roster(content, form, fields).command


def carried(sheet):
    return {key: value for key, value in figures(sheet).items() if key not in ("prisoners", "owed", "turn")}


def round_trip(sheet, form, language, path, book=()):
    with speaking(language):
        content = render(sheet, form)
    with Campaign.create(path, book) as fresh:
        fresh.import_roster(content, form)
        assert carried(fresh.sheet(sheet.warband)) == carried(sheet)
    return content


def workbook(**cells):
    book, content = Workbook(), io.BytesIO()
    for row in csv.reader(io.StringIO(PLAIN)):
        book.active.append(row)
    for address, value in cells.items():
        book.active[address] = value
    book.save(content)
    return content.getvalue()


def zipped(size):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as packed:
        packed.writestr("xl/sharedStrings.xml", bytes(size))
    return content.getvalue()


@FORMS
@LANGUAGES
def test_every_demo_warband_comes_back_with_the_same_figures(form, language, tmp_path):
    printed("demo")
    with Campaign("demo.keelbook") as demo:
        assert demo.warbands()
        book = [command for entry in demo.log() if entry.do == "remember" for command in entry.commands]
        for number, warband in enumerate(demo.warbands()):
            round_trip(demo.sheet(warband), form, language, tmp_path / f"{number}.keelbook", book)


@FORMS
@LANGUAGES
def test_odd_names_stay_text_and_come_back_exactly(form, language, campaign, tmp_path):
    officers = [
        man(
            name,
            xp=1,
            captain=name == "@x",
            note=f"{name}\n=2",
            post=name,
            gear=[{"name": name, "count": 2}, {"name": "rapier"}],
            skills=[{"name": name}, {"name": f"{name}!", "list": "melee"}, {"list": "speed", "number": 2}],
            injuries=[{"name": name}, {"name": f"{name}!", "lowers": "fight"}],
        )
        for name in ODD_NAMES
    ]
    ships = [{"name": name, "model": name, "modifications": [name]} for name in ODD_NAMES]
    campaign.record(
        do("opening", warband="Gold", nation="dutch", gold=5, luck=1, officers=officers, ships=ships)
    )
    content = round_trip(campaign.sheet("Gold"), form, language, tmp_path / "fresh.keelbook")
    if form == "xlsx":
        assert {cell.data_type for row in load_workbook(io.BytesIO(content)).active for cell in row} == {
            "s",
            "n",
        }
    else:
        text = content.decode("utf-8-sig")
        cells = [
            cell for mark in ",;" for row in csv.reader(io.StringIO(text), delimiter=mark) for cell in row
        ]
        assert [cell for cell in cells if cell.startswith(tuple("=+-@"))] == []


@pytest.mark.parametrize(
    "content",
    [
        PLAIN.upper().replace("SALTS", "Salts").replace("ПЁТР", "Пётр").replace("JAN", "Jan").encode(),
        ("Our roster,season two\n\n" + PLAIN.replace("\n", "\n,,\n")).encode(),
        PLAIN.replace(",", ",,").encode(),
        PLAIN.replace(",", "\t").encode("utf-16"),
        ("sep=;\n" + PLAIN.replace(",", ";")).encode(),
        PLAIN.replace(",4,", ",4+,").replace(",5,", ",5.0,").encode(),
        PLAIN.replace("Gold,43", "Gold: 43").encode(),
        PLAIN.replace("Gold,43", "Gold 43").replace("Luck,2", "Luck,2\nCaptain: Пётр\nThe crew").encode(),
        ("Club roster,2026\nSeason 2\n" + PLAIN).encode(),
        PLAIN.replace("Officer,", "№,Officer,").replace("Пётр", "1,Пётр").replace("Jan", "2.,Jan").encode(),
        PLAIN.replace("Ability", "Ability,Gear,Skills,Injuries")
        .replace("3,\n", "3,нет,none,Нет,-\n")
        .encode(),
        PLAIN.replace("Luck,2", "Luck,2\nHold,,Sailors,").encode(),
        PLAIN.replace("Gold,43\nLuck,2", "Hold,,Gold,43,Sailors,,Luck,2").encode(),
        (
            "Состав отряда\r\nС;Имя;Тип;primary;secondary;Капитан;Опыт;Отряд;Нация;Золото;Удача\r\n"
            "4+;Пётр;Ветеран;Ближний бой;speed;да;24;Salts;dutch;43;2\r\n"
            "5;Jan;Неопытный;Пистолеты;agility;;3;Salts;dutch;43,0;2\r\n"
        ).encode("cp1251"),
    ],
    ids=[
        *("capitals", "title", "empty columns", "tabs", "sep", "targets", "colon"),
        *("one cell", "title and year", "numbered", "none"),
        *("two blank labels", "blank labels between", "russian excel"),
    ],
)
def test_a_roster_reads_the_same_however_it_was_saved(content):
    read = read_roster(content, "csv", {})
    assert read == read_roster(workbook(), "xlsx", {})
    assert (read["gold"], read["officers"][0]["name"], read["officers"][0]["shooting"]) == (43, "Пётр", 4)


@pytest.mark.parametrize(
    "stack",
    ["Axe ×2", "Axe x2", "Axe ?2", "2x Axe", "2 × Axe", "Axe (2)", "Axe 2 шт.", "Axe - 2шт", "2 pcs Axe"],
)
def test_a_count_is_read_as_people_write_it(stack):
    content = PLAIN.replace("Luck,2", f"Luck,2\nHold,{stack}; Musket 1728").replace(",", "\t").encode()
    hold = read_roster(content, "csv", {})["hold"]
    assert hold == [{"name": "Axe", "count": 2}, {"name": "Musket 1728", "count": 1}]


def test_a_russian_sheet_survives_being_saved_by_russian_excel(campaign, tmp_path):
    campaign.import_roster(PLAIN.replace("Luck,2", "Luck,2\nHold,Топор x3").encode(), "csv")
    with speaking("ru"), Campaign.create(tmp_path / "next.keelbook") as fresh:
        fresh.import_roster(
            render(campaign.sheet("Salts"), "csv").decode("utf-8-sig").encode("cp1251"), "csv"
        )
        assert carried(fresh.sheet("Salts")) == carried(campaign.sheet("Salts"))


def test_an_item_called_none_comes_back(campaign, tmp_path):
    campaign.import_roster(PLAIN.encode(), "csv")
    campaign.record(do("find", warband="Salts", item="None"))
    assert b"None" in round_trip(campaign.sheet("Salts"), "csv", "en", tmp_path / "next.keelbook")


def edited(old, new):
    return "roster.csv", PLAIN.replace(old, new).encode()


REFUSALS = [
    (
        edited("Ability\nПётр,Veteran,Melee,Speed,yes,4,24,", "С\nПётр,Veteran,Melee,Speed,yes,4,24,3"),
        "Cell H6: “3” disagrees",
    ),
    (edited("Rank", "Grade"), "Cell A5: This table has no heading “Rank”. Not recognised: B5 “Grade”"),
    (edited("Luck,2", "Luck,2\nGold,44"), "Cell B5: “44” disagrees with “43” in B3"),
    (edited("Luck,2", "Luck,2\nHold,6 pounder"), "Cell B5: The number in “6 pounder” may be a count"),
    (edited("Luck,2", "Luck,2\nHold,Axe - 2"), "Cell B5: The number in “Axe - 2” may be a count"),
    (edited("Luck,2\n", ""), "give luck separately"),
    (edited("43", "1.000"), "Cell B3"),
    (edited(",,5", ",yes,5"), "Cell E7: A warband has one captain"),
    (edited("3,\n", "3,Wizard\n"), "Cell H7"),
    (edited("3,\n", "3,Merchant\n"), "Cell A7: Officer Jan: Only a captain can take Merchant"),
    (edited("Jan", "J" * 201), "Cell A7: The limit is 200"),
    (edited("Jan", "петр"), "Cell A7"),
    (edited("Novice", ""), "Cell A7: This row has no “Rank”"),
    (edited("Jan", '"Jan'), "Row 7"),
    (edited("Jan", "\n" * 5000 + "Jan"), "5000 rows"),
    (edited("Jan", "," * 100 + "Jan"), "100 columns"),
    (edited("Jan", " " * 5_000_000), "5 MB"),
    (("roster.csv", b""), "no officers"),
    (("roster.xlsx", workbook(B3="=40+3")), "Cell B3: It holds a formula"),
    (("roster.xlsx", workbook(F6=date(2026, 4, 1))), "Cell F6: The spreadsheet has made a date"),
    (("roster.xlsx", workbook()[:900]), "not a readable workbook"),
    (("roster.xlsx", zipped(10)), "not a readable workbook"),
    (("roster.xlsx", zipped(10_000_001)), "10 MB"),
]


@pytest.mark.parametrize(("file", "message"), REFUSALS, ids=[message for _file, message in REFUSALS])
def test_a_wrong_roster_gets_one_message_and_stores_nothing(file, message, campaign, tmp_path):
    name, content = file
    (tmp_path / name).write_bytes(content)
    assert message in complaint(f"import {name}", campaign.path)


@given(st.integers(0, len(PLAIN)), st.integers(0, 9), st.text(',;"\n\t\0(×-+:1аx', max_size=6))
def test_a_damaged_roster_is_read_or_refused_plainly(start, lost, noise):
    try:
        assert read_roster((PLAIN[:start] + noise + PLAIN[start + lost :]).encode(), "csv", {})["officers"]
    except KeelbookError as error:
        assert all(line.endswith((".", "?")) for line in str(error).splitlines())


def test_a_thousand_officers_fit():
    more = "".join(f"Hand {number},novice,melee,speed\n" for number in range(998))
    assert len(read_roster((PLAIN + more).encode(), "csv", {})["officers"]) == 1000


@FORMS
@LANGUAGES
def test_the_template_is_previewed_then_imported_under_the_flags(form, language, campaign):
    printed(f"--lang {language} import --template -o roster.{form}")
    assert "Salts" in printed(f"import roster.{form} --warband Salts --dry-run")
    assert campaign.warbands() == []
    printed(f"import roster.{form} --warband Salts --gold 43")
    assert campaign.sheet("Salts").gold == 43


def test_a_hold_too_long_for_a_cell_is_refused_and_not_cut(campaign):
    hold = [{"name": f"{number:x>200}"} for number in range(170)]
    officers = [man("Piet", xp=1)]
    campaign.record(
        do("opening", warband="Salts", nation="dutch", gold=0, luck=0, officers=officers, hold=hold)
    )
    assert "Use csv" in complaint("sheet Salts -o salts.xlsx", campaign.path)
