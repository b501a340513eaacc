"""The commands that read: what they print, where, and with which exit code."""

import json
import shutil

import pytest

from tests.keelbook.running import complaint, document, printed, run

VIEWS = [
    'sheet "Sea Hounds" --at 6',
    "log",
    'diff "Sea Hounds" 1 turn:2',
    "owed",
    'why "Sea Hounds" luck',
    'why "Sea Hounds" gold',
    'why "Los Fieles" captain',
    "checkpoint",
    "verify",
]
BATTLE = 'battle --name Nassau --warbands "Sea Hounds" --warbands Zeeleeuwen --out Reed'


def shape(value):
    if isinstance(value, dict):
        return {key: shape(part) for key, part in value.items()}
    if isinstance(value, list):
        return [shape(part) for part in value]
    return str if isinstance(value, str) else value


@pytest.mark.parametrize("view", VIEWS)
def test_a_view_is_plain_text_or_one_document_with_the_same_keys_in_both_languages(tortuga, view):
    printed(BATTLE)
    text = run(view)
    assert (text.exit_code, text.stderr) == (0, "")
    assert text.stdout.strip() and "\x1b" not in text.stdout
    assert shape(document(f"--lang en {view}")) == shape(document(f"--lang ru {view}"))


def test_a_sheet_has_the_promised_keys(tortuga):
    sheet = document('sheet "sea hounds"')
    assert sheet.keys() >= {"warband", "nation", "gold", "luck", "captain", "checkpoint", "officers"}
    for line in sheet["officers"]:
        assert line.keys() >= {"name", "status", "xp", "ability", "fight", "shooting", "reaction", "misses"}
    assert (sheet["nation"], sheet["checkpoint"]) == ("english", printed("checkpoint").strip())


def test_as_known_leaves_out_a_later_correction(tortuga):
    before = document('sheet "Sea Hounds" --at 10')["gold"]
    printed('correct --entry 10 --with "do=loot, warband=Sea Hounds, gold=25" --reason typo')
    assert document('sheet "Sea Hounds" --at 10')["gold"] == before + 5
    assert document('sheet "Sea Hounds" --at 10 --as-known')["gold"] == before


def test_the_log_is_narrowed_by_point_warband_and_officer(tortuga):
    def entries(flags):
        return [entry["entry"] for entry in document(f"log {flags}")]

    assert entries("") == list(range(1, 44))
    assert entries("--warband Zeeleeuwen --at 12") == [2]
    assert entries("--officer Reed --at 12") == [1, 5, 6, 8, 9]


@pytest.mark.parametrize("figure", ["luck", "gold"])
def test_why_adds_up_to_the_sheet(tortuga, figure):
    why = document(f'why "Чёрная лилия" {figure}')
    assert sum(line["change"] for line in why["lines"]) == why["total"]
    assert why["total"] == document('sheet "Чёрная лилия"')[figure]


def test_diff_names_the_entry_behind_a_change(tortuga):
    assert document('diff "Sea Hounds" 9 12')["entries"] == [10]
    assert "Gold" in printed('diff "Sea Hounds" 9 12')


def test_an_id_from_owed_can_be_answered(tortuga):
    printed(BATTLE)
    (owed,) = document("owed")
    assert owed["warband"] == "Sea Hounds"
    printed(f"answer --question {owed['id']} --dice injury=6 --outcome recovered --decline surgeon")
    assert document("owed") == []


def test_verify_tells_an_extension_from_an_older_copy_and_a_fork(campaign, tmp_path):
    start, copy = campaign.checkpoint(), shutil.copy(campaign.path, tmp_path / "copy")
    printed("turn")
    assert document(f'verify --against "tonight: {start}."')["relation"] == "extension"
    against = f"verify --against {campaign.checkpoint()}"
    assert "older copy" in complaint(against, copy)
    printed("turn --note forged", copy)
    result = run(f"{against} --format json", copy)
    assert (result.exit_code, json.loads(result.stdout)["relation"]) == (1, "fork")


@pytest.mark.parametrize(
    ("line", "code", "said"),
    [
        ('sheet "Sea Hunds"', 1, "Did you mean “Sea Hounds”?"),
        ("log --officer Hael", 1, "Did you mean “Hale”?"),
        ('sheet "Sea Hounds" --at before:Tortgua', 1, "Did you mean “Tortuga”?"),
        ('sheet "Sea Hounds" --at 44 --format json', 1, "future"),
        ("verify --against nonsense", 1, "not a checkpoint"),
        ("shet", 2, "Did you mean “sheet”?"),
        ("sheet", 2, "WARBAND"),
        ('why "Sea Hounds" rum', 2, "rum"),
    ],
)
def test_a_mistake_is_named(tortuga, line, code, said):
    assert said in complaint(line, tortuga.path, code=code)
