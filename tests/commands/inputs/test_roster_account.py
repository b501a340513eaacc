"""Every cell of a roster is read or listed, and its owner is told."""

import random
from collections import Counter

import pytest

from keelbook import BadRoster, read_roster
from tests.commands.inputs.rosters import HEADINGS, MEN, TOP, USUAL, book_of, men, saved, stacks, surveyed
from tests.keelbook.running import complaint, document, printed, run
from tests.support import do

EXTRA = USUAL.replace("Gear", "Loadout")
WORDS = ["Total", "Gold", "Hold", "Gear", "Veteran", "Graveyard", "Crew: 3", "7", "-", "Name", "Ship", "=1+1"]


@pytest.mark.parametrize("seed", range(150))
def test_a_scattered_cell_is_in_the_command_or_listed(seed):
    chance = random.Random(seed)
    book = book_of(USUAL + "\nShip|Model|Guns\nPetrel|sloop|6\n\nHold\nRope", Other="")
    for letter in "abcdefgh"[: chance.randint(1, 8)]:
        cell = chance.choice(book.worksheets).cell(chance.randint(1, 16), chance.randint(1, 9))
        cell.value = cell.value or chance.choice([f"stray{letter}", chance.choice(WORDS)])
    try:
        roster = surveyed(book)
        report, command = roster.report, str(roster.command)
    except BadRoster as bad:
        report, command = bad.roster, None
    filled = [(page.title, cell.coordinate) for page in book for row in page for cell in row if cell.value]
    assert Counter((each.sheet, each.cell) for each in report.read + report.passed_over) == Counter(filled)
    if command:
        assert [each for each in report.read if "stray" in each.text and each.text not in command] == []
        assert [each for each in report.passed_over if "stray" in each.text and each.text in command] == []


def roster_file(tmp_path, text):
    (tmp_path / "roster.xlsx").write_bytes(saved(book_of(text)))
    return "import roster.xlsx"


def test_the_preview_lists_what_was_read_and_what_was_not(campaign, tmp_path):
    line = f"{roster_file(tmp_path, EXTRA)} --dry-run"
    text = " ".join(printed(line, campaign.path).split())
    assert "B3 Gold “43”" in text
    assert "“Loadout” is not recognised. F6 “Loadout”; F7 “Cutlass”; F8 “Musket”" in text
    roster = document(line, campaign.path)[0]["roster"]
    assert [(each["sheet"], each["cell"]) for each in roster["passed_over"]] == [
        ("Main", f"F{n}") for n in (6, 7, 8)
    ]
    assert campaign.warbands() == []


@pytest.mark.parametrize("language", ["en", "ru"])
def test_an_import_without_a_preview_still_says_what_it_left(campaign, tmp_path, language):
    text = printed(f"--lang {language} {roster_file(tmp_path, EXTRA)}", campaign.path)
    assert (text.count("Cutlass"), campaign.warbands()) == (1, ["Salts"])


def test_a_program_that_knows_nothing_of_the_report_is_told_too(campaign):
    content = saved(book_of(EXTRA))
    with pytest.warns(UserWarning, match="F7 “Cutlass”"):
        read_roster(content, "xlsx", {})
    assert "F7 “Cutlass”" in campaign.import_roster(content, "xlsx").lines[-1]


def test_the_clubs_book_bounds_an_import(campaign, tmp_path):
    campaign.record(do("remember", figures={"luck.cap": 1}))
    assert "Cell B4: Luck 2 is beyond" in printed(roster_file(tmp_path, USUAL), campaign.path)


@pytest.mark.parametrize("column", ["Loadout=gear", "f6=Снаряжение"])
def test_a_column_is_assigned_by_its_heading_or_its_cell(campaign, tmp_path, column):
    printed(f"{roster_file(tmp_path, EXTRA)} --column {column}", campaign.path)
    assert campaign.sheet("Salts").officers[0].gear[0].name == "Cutlass"


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ("--column Lodout=gear", "no heading “Lodout”"),
        ("--column Loadout=stuff", "“stuff” is not one of"),
        ("--skip-sheet Old", "“Old” is not one of: Main"),
    ],
)
def test_an_option_that_cannot_be_used_is_refused(campaign, tmp_path, option, message):
    assert message in complaint(f"{roster_file(tmp_path, EXTRA)} {option}", campaign.path)


def test_any_offered_heading_can_be_assigned():
    text = TOP + "Deckies|12\nBooty: Rum\nWho|Grade|First|Second|Score\n" + MEN
    with pytest.raises(BadRoster, match="A8 “Who”") as bad:
        surveyed(text)
    meanings = ["sailors", "hold", "name", "rank", "primary", "secondary", "xp"]
    keys = [each.key for each in bad.value.roster.columns if not each.recognised]
    columns = dict(zip(keys, meanings, strict=False))
    assert "F8" in [each.key for each in surveyed(text, columns=columns).report.columns]
    roster = surveyed(text, columns=columns | {"F8": "gear"})
    assert roster.command == surveyed(USUAL).command | {"sailors": 12, "hold": stacks(("Rum", 1))}


def test_a_recognised_column_can_be_left_out():
    assert men(surveyed(USUAL, columns={"XP": "skip"}), "xp") == {"Hale": None, "Pike": None}


@pytest.mark.parametrize("label", ["Sailrs|6", "Sailers: 6"])
def test_a_mistyped_label_is_listed_with_a_hint(label):
    [said] = surveyed(TOP + f"{label}\n" + HEADINGS + MEN).report.passed_in_words(doubtful=True)
    assert "Did you mean “Sailors”? A6" in said


def test_all_problems_are_told_at_once_and_nothing_is_stored(campaign, tmp_path):
    text = USUAL.replace("43", "lots").replace("Veteran", "Admiral").replace("|4|", "|four|")
    result = run(f"{roster_file(tmp_path, text)}", campaign.path)
    assert [line[:7] for line in result.stderr.splitlines()] == ["Cell B3", "Cell B7", "Cell E8"]
    assert (result.exit_code, campaign.warbands()) == (1, [])
    assert '"problems"' in run("import roster.xlsx --dry-run --format json", campaign.path).stdout
