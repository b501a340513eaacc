"""Rosters laid out as people keep them."""

import io
import zipfile
from datetime import date
from pathlib import Path

import pytest
from openpyxl.comments import Comment
from openpyxl.styles import Font

from keelbook import BadRoster, survey_roster
from tests.commands.inputs.rosters import (
    HEADINGS,
    MEN,
    TOP,
    USUAL,
    book_of,
    men,
    passed,
    saved,
    stacks,
    surveyed,
)

FAULTS = Path(__file__).parents[2] / "faults"


@pytest.fixture
def brought_in(campaign):
    def bring(name):
        receipt = campaign.import_roster((FAULTS / f"roster-{name}.xlsx").read_bytes(), "xlsx")
        return campaign.sheet("Old Salts"), [each.text for each in receipt.roster.passed_over]

    return bring


def test_labels_that_share_a_cell_with_their_values_are_read(brought_in):
    sheet, left = brought_in("lone-labels")
    assert (sheet.sailors, [(each.name, each.count) for each in sheet.hold], left) == (
        12,
        [("Pistol", 2)],
        [],
    )


def test_ships_may_have_a_sheet_and_headings_of_their_own(brought_in):
    sheet, left = brought_in("ships-page")
    assert ([(ship.name, ship.model, ship.guns) for ship in sheet.ships], left) == (
        [("Petrel", "sloop", 6)],
        [],
    )


def test_a_man_in_the_graveyard_is_dead(brought_in):
    sheet, _left = brought_in("graveyard")
    assert {man.name: man.status for man in sheet.officers} == {"Hale": "fit", "Pike": "fit", "Bones": "dead"}


def test_a_count_in_brackets_is_a_count(brought_in):
    sheet, _left = brought_in("count-in-brackets")
    assert [(each.name, each.count) for each in sheet.officers[0].gear] == [("Pistol", 2)]


def test_an_extra_column_is_passed_over(brought_in):
    sheet, left = brought_in("extra-column")
    assert (len(sheet.officers), left) == (2, ["Cost", "60", "20"])


def test_a_row_of_totals_is_passed_over(brought_in):
    sheet, left = brought_in("total-row")
    assert (len(sheet.officers), left) == (2, ["Total", "19"])


SAME = {
    **{word: USUAL.replace("Gear", word) for word in ("Equipment", "Weapons", "Оружие")},
    "Exp": USUAL.replace("XP", "Exp"),
    "units": USUAL.replace("43", "43 зол."),
    "turned": TOP
    + "Name|Hale|Pike\nRank|Veteran|Novice\nPrimary|Melee|Muskets\nSecondary|Pistols|Speed\nXP|19|4\n"
    "Gear|Cutlass|Musket",
    "cards": TOP
    + "Имя|Hale\nТип|Ветеран\nОсновной|Melee\nВспомогательный|Pistols\nОпыт|19\nОружие|Cutlass\n\n"
    "Имя|Pike\nТип|Неопытный\nОсновной|Muskets\nВспомогательный|Speed\nОпыт|4\nОружие|Musket",
    "cards side by side": TOP
    + "Name|Hale||Name|Pike\nRank|Veteran||Rank|Novice\nPrimary|Melee||Primary|Muskets\n"
    "Secondary|Pistols||Secondary|Speed\nXP|19||XP|4\nGear|Cutlass||Gear|Musket",
    "values under labels": "Отряд|Нация|Казна|Удача\nSalts|Голландия|43|2\n\n" + HEADINGS + MEN,
    "labels in one row": "Warband: Salts|Nation: Dutch|Gold = 43|Luck - 2\n" + HEADINGS + MEN,
    "blank labels": USUAL.replace("Luck|2\n", "Luck|2\nPrisoners\n"),
    "turned with an empty corner": TOP
    + "|Hale|Pike\nRank|Veteran|Novice\nPrimary|Melee|Muskets\nSecondary|Pistols|Speed\nXP|19|4\n"
    "Gear|Cutlass|Musket",
    "labels below": HEADINGS + MEN + TOP,
    "labels to the right": HEADINGS.strip() + "||Warband|Salts\n"
    "Hale|Veteran|Melee|Pistols|19|Cutlass||Nation|Dutch\nPike|Novice|Muskets|Speed|4|Musket||Gold|43\n|||||||Luck|2",
    "labels to the left": "Warband|Salts||"
    + HEADINGS
    + "Nation|Dutch||Hale|Veteran|Melee|Pistols|19|Cutlass\n"
    "Gold|43||Pike|Novice|Muskets|Speed|4|Musket\nLuck|2",
    "headings repeated": TOP + HEADINGS + MEN.replace("Pike", HEADINGS + "Pike"),
}


@pytest.mark.parametrize("text", SAME.values(), ids=SAME)
def test_another_layout_gives_the_same_warband_and_leaves_nothing(text):
    roster = surveyed(text)
    assert (roster.command, passed(roster)) == (surveyed(USUAL).command, {})


@pytest.mark.parametrize("word", ["England", "Англия"])
def test_a_nation_may_be_named_by_its_country(word):
    assert surveyed(USUAL.replace("Dutch", word)).command["nation"] == "english"


@pytest.mark.parametrize("ships", ["", "\nShip|Model|Guns\nPetrel|sloop|6\n"], ids=["officers", "ships"])
@pytest.mark.parametrize(
    "footer",
    [
        ["Updated", date(2026, 3, 13)],
        ["Обновлено", "13.03.2026", "Иван"],
        ["Итого", 2, 6],
        [date(2026, 3, 13)],
    ],
)
def test_a_footer_is_passed_over(footer, ships):
    book = book_of(USUAL + ships)
    book["Main"].append(footer)
    roster = surveyed(book)
    assert (roster.command, len(passed(roster))) == (surveyed(USUAL + ships).command, len(footer))


def repacked(content, change):
    """openpyxl writes neither a formula's value nor the shared strings of a real spreadsheet."""
    changed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(changed, "w") as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name).decode()))
    return changed.getvalue()


def test_a_formula_gives_its_saved_value():
    content = saved(book_of(USUAL.replace("43", "=50-7")))
    content = repacked(content, lambda xml: xml.replace("<f>50-7</f>", "<f>50-7</f><v>43</v>"))
    assert survey_roster(content, "xlsx", {}).command["gold"] == 43


@pytest.mark.parametrize(
    "gear",
    [
        *("Cutlass + Pistol x2", "Cutlass+Pistol*2", "Cutlass, Pistol (2x)", "Cutlass; Pistol [2]"),
        *("Cutlass, x2 Pistol", "Cutlass, Pistol 2x", "Cutlass, Pistol — 2 штуки", "Cutlass, Pistol (х 2)"),
        "Cutlass, Pistol - x2",
    ],
)
def test_gear_is_split_and_counted(gear):
    assert men(surveyed(USUAL.replace("Cutlass", gear)), "gear")["Hale"] == stacks(
        ("Cutlass", 1), ("Pistol", 2)
    )


@pytest.mark.parametrize(
    "penalty", ["(-1 Shooting)", "(Shooting -1)", "(−1 к стрельбе)", "-1 Shooting", "(-1 S)", "- Shooting -1"]
)
def test_an_injury_lowers_what_it_names(penalty):
    roster = surveyed(USUAL.replace("Gear", "Injuries").replace("Cutlass", f"Lost eye {penalty}"))
    assert men(roster, "injuries")["Hale"] == [{"name": "Lost eye", "lowers": "shooting"}]


def test_merged_cells_cover_their_rows_and_columns():
    book = book_of(
        TOP + "Имя|Тип|Характеристики|||Основной|Вспомогательный|Снаряжение||Цена\n||Б|С|Р\n"
        "Хейл|Ветеран|4|3+|3+|Melee|Speed|Сабля|Нож|60\n|||||||Мушкет\nПайк||5|3+|2+|Melee|Speed"
    )
    for area in ("A6:A7", "C6:E6", "H6:I6", "A8:A9", "B8:B10"):
        book["Main"].merge_cells(area)
    roster = surveyed(book)
    assert men(roster, "rank") == {"Хейл": "veteran", "Пайк": "veteran"}
    assert men(roster, "reaction") == {"Хейл": 3, "Пайк": 2}
    assert men(roster, "gear") == {"Хейл": stacks(("Сабля", 1), ("Нож", 1), ("Мушкет", 1)), "Пайк": None}
    assert list(passed(roster).values()) == ["Характеристики", "Цена", "60"]


def test_a_hold_may_be_listed_under_its_label_or_on_its_own_sheet():
    book = book_of(USUAL + "\nТрюм\nВерёвка|3\nРом x2", Stash="Item|Qty\nAxe|4\nTotal|4")
    assert surveyed(book).command["hold"] == stacks(("Верёвка", 3), ("Ром", 2), ("Axe", 4))


@pytest.mark.parametrize(
    "text",
    [
        USUAL.replace("Pike", "Pike †"),
        USUAL.replace("Pike", "Pike (убит)"),
        USUAL.replace("Pike", "Погибшие:\nPike"),
        USUAL.replace("Gear", "Gear|Status").replace("|Musket\n", "|Musket|KIA\n"),
    ],
)
def test_a_man_marked_as_dead_is_dead_and_his_gear_is_listed(text):
    roster = surveyed(text)
    assert men(roster, "status") == {"Hale": None, "Pike": "dead"}
    assert list(passed(roster).values()) == ["Musket"]


def test_a_title_covers_one_table():
    text = TOP + "Graveyard\n" + HEADINGS + "Bones|Novice|Melee|Speed\n\n" + HEADINGS + MEN
    assert men(surveyed(text), "status") == {"Bones": "dead", "Hale": None, "Pike": None}


def test_what_is_struck_out_hidden_or_in_a_comment_is_listed_and_not_read():
    book = book_of(USUAL, Old="Sailors|9")
    book["Old"].sheet_state = "hidden"
    book["Main"]["A8"].font = book["Main"]["F7"].font = Font(strike=True)
    book["Main"]["B3"].comment = Comment("owes 10", "Ann")
    roster = surveyed(book)
    assert (men(roster, "gear"), roster.command.get("sailors")) == ({"Hale": None}, None)
    doubtful = {each.text for each in roster.report.passed_over if each.doubtful}
    assert doubtful >= {"Pike", "Musket", "Cutlass", "owes 10", "Sailors", "9"}


def test_prisoners_do_not_join_their_captor():
    roster = surveyed(USUAL + "\nПленники\nDiego|Veteran|Melee|Speed")
    assert (list(men(roster, "rank")), passed(roster)["A11"]) == (["Hale", "Pike"], "Diego")


def test_a_captain_may_be_marked_beside_his_name():
    assert men(surveyed(USUAL.replace("Hale", "Hale (капитан)")), "captain") == {"Hale": True, "Pike": None}


def with_column(heading, value):
    return USUAL.replace("Gear", heading).replace("Cutlass", value).replace("|Musket\n", "\n")


@pytest.mark.parametrize(
    ("text", "book", "remark"),
    [
        (with_column("Fight", "44"), {}, "Cell F7: Fight 44 looks like a slip"),
        (with_column("Fight", "6"), {"caps.fight": 5}, "Cell F7: Fight 6 is beyond the bound of 5"),
        (with_column("Shooting", "7+"), {}, "Cell F7: Shooting 7 looks like a slip"),
        (with_column("Shooting", "2+"), {"caps.shooting": 3}, "bound of 3"),
        (with_column("Reaction", "6"), {"floors.reaction": 5}, "bound of 5"),
        (USUAL, {"luck.cap": 1}, "Cell B4: Luck 2 is beyond"),
        (USUAL.replace("43", "-43"), {}, "Cell B3: -43 is below zero"),
        (USUAL.replace("19", "1"), {}, "Cell E7: XP 1 is less than the 19"),
        (USUAL + "Ship|Model|Guns\nPetrel|Sloop|60", {"ships.sloop.most_guns": 8}, "Cell C10: Guns 60"),
        (with_column("Notes", "killed at Salt Key"), {}, "Cell F7: “Hale” is read as still serving"),
        (with_column("Gear", "пара пистолетов"), {}, "the name of one item"),
        (with_column("Injuries", "Limp (Fight -2)"), {}, "lowers nothing"),
        (with_column("Dead", "yes"), {}, "Cell F7: “Hale” is read as still serving"),
        (USUAL + "\nFor sale\nShip|Model|Guns\nPetrel|sloop|6", {}, "Cell A12: It stands under “For sale”"),
        (USUAL + "\nHold|Rope|buy more", {}, "Cell C10: It stands beside the hold"),
        (USUAL.replace("Pike", "To hire\nPike"), {}, "Cell A9: The officers from here on stand apart"),
    ],
)
def test_what_looks_like_a_slip_gets_a_remark(text, book, remark):
    [said] = surveyed(text, book=book).report.remarks
    assert remark in said


def test_a_figure_that_the_book_allows_gets_no_remark():
    assert surveyed(with_column("Fight", "8"), book={"caps.fight": 10}).report.remarks == ()


def test_a_sheet_of_last_turn_can_be_left_out():
    book = book_of(USUAL, Old=USUAL.replace("43", "10"))
    with pytest.raises(BadRoster, match="“10” disagrees with “43”"):
        surveyed(book)
    assert surveyed(book, skip_sheets=["old"]).command == surveyed(USUAL).command


@pytest.mark.parametrize(
    "other",
    [
        "Turn|Opponent|Result|Gold|Luck\n1|Gulls|win|30|1\n2|Terns|loss|5|0",
        "Дата|Соперник|Результат|Золото|Опыт\n01.03.2026|Чайки|победа|30|4",
        "Item|Gold\nHire|60\nLoot|30",
        "Weapon|Cost\nCutlass|5\nSailors|3",
        "Имя|Причина\nЛуи|акула",
    ],
)
@pytest.mark.parametrize("own_sheet", [True, False])
def test_a_table_about_something_else_changes_nothing(other, own_sheet):
    roster = surveyed(book_of(USUAL, Other=other) if own_sheet else f"{USUAL}\n{other}")
    assert roster.command == surveyed(USUAL).command
    assert len(roster.report.passed_over) == other.count("|") + other.count("\n") + 1


def test_a_ship_in_the_graveyard_is_listed_and_not_owned():
    roster = surveyed(book_of(USUAL, Graveyard="Ship|Model|Guns\nPetrel|sloop|6"))
    assert (roster.command["ships"], passed(roster)["A2"]) == ([], "Petrel")


def test_a_list_of_the_dead_does_not_kill_the_table_after_it():
    roster = surveyed(TOP + "Graveyard\nBones|a shark\n\n" + HEADINGS + MEN)
    assert (men(roster, "status"), passed(roster)["A7"]) == ({"Hale": None, "Pike": None}, "Bones")


def test_a_row_of_henchmen_is_listed_and_refuses_nothing():
    assert list(passed(surveyed(USUAL + "Deckhands|12|||0|Axe")).values()) == ["Deckhands", "12", "0", "Axe"]
