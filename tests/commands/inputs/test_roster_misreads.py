"""Rosters that could be taken for something else."""

import pytest

from keelbook import KeelbookError, speaking, survey_roster
from tests.commands.inputs.rosters import HEADINGS, MEN, TOP, USUAL, men, passed, stacks, surveyed


@pytest.mark.parametrize(
    ("written", "stack"),
    [
        ("2xPistol", ("Pistol", 2)),
        ("3Xgrenade", ("grenade", 3)),
        ("2*Axe", ("Axe", 2)),
        ("2хПистолет", ("Пистолет", 2)),
        ("2хствольный пистолет", ("2хствольный пистолет", 1)),
    ],
)
def test_a_count_needs_no_space(written, stack):
    assert men(surveyed(USUAL.replace("Cutlass", written)), "gear")["Hale"] == stacks(stack)


@pytest.mark.parametrize("name", ["Capt. Hale", "Captain Hale", "cpt Hale", "Капитан Хейл", "кап. Хейл"])
def test_a_title_makes_the_captain(name):
    roster = surveyed(USUAL.replace("Hale", name))
    assert men(roster, "captain") == {name: True, "Pike": None}
    assert "by his title" in roster.report.remarks[0]


def test_a_title_gives_way_to_a_mark_and_a_name_is_no_title():
    roster = surveyed(USUAL.replace("Hale", "Capt. Hale").replace("Pike", "Pike (captain)"))
    assert men(roster, "captain") == {"Capt. Hale": None, "Pike": True}
    assert men(surveyed(USUAL.replace("Hale", "Captivo")), "captain") == {"Captivo": None, "Pike": None}


def test_two_titled_men_are_refused():
    with pytest.raises(KeelbookError, match="one captain"):
        surveyed(USUAL.replace("Hale", "Capt. Hale").replace("Pike", "Capt. Pike"))


@pytest.mark.parametrize(
    ("text", "hold", "cell"),
    [
        (USUAL + "\nHold|||||||ask Tom", None, "H10"),
        (USUAL + "\nHold|Rope||||||ask Tom", stacks(("Rope", 1)), "H10"),
        (TOP.replace("2\n", "2|fine\nHold|Rope|ask Tom\n") + HEADINGS + MEN, stacks(("Rope", 1)), "C5"),
        ("Hold||||ask Tom\n" + USUAL.replace("43", "43|||fine"), None, "E1"),
    ],
)
def test_a_column_of_remarks_adds_nothing_to_the_hold(text, hold, cell):
    roster = surveyed(text)
    assert roster.command.get("hold") == hold
    assert passed(roster)[cell] == "ask Tom"


@pytest.mark.parametrize(
    "name", ["Ян", "Ёж", "Кок", "Жак", "Чиж", "Том", "Пётр", "Сёма", "Old Ян", "Лев Чёрный"]
)
def test_windows_1251_is_never_garbled(name):
    content = USUAL.replace("|", ",").replace("Pike", name).encode("cp1251")
    try:
        told = list(men(survey_roster(content, "csv", {}), "rank"))
    except KeelbookError as error:
        told = str(error)
    assert told == ["Hale", name] or "not UTF-8, and its code page is in doubt: line 8" in told
    with speaking("ru"):
        assert name in men(survey_roster(content, "csv", {}), "rank")
