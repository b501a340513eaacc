"""The verbs: their help, their flags, and the questions that they ask in a terminal."""

import shlex

import pytest

from commands.registry import COMMANDS, read_order
from keelbook import Campaign, Refused
from keelbook.cli import TOOLS
from keelbook.cli.verbs import verb_names
from tests.keelbook.running import complaint, document, printed, run
from tests.support import officer

BATTLE = 'battle --name Nassau --warbands "Sea Hounds" --warbands Zeeleeuwen --out Joost'
FOUND = "found --warband Rats --nation dutch --gold 100 --luck 1 --officers"


def example(name):
    return shlex.split(printed(f"{name} --help").split("Example:")[1])


@pytest.mark.parametrize("name", [*TOOLS, *verb_names()])
def test_every_help_has_an_example_of_its_command(name):
    assert example(name)[0] == "keelbook" and name in example(name)


@pytest.mark.parametrize("do", verb_names())
def test_a_verbs_example_is_the_registrys_example(campaign, monkeypatch, do):
    sent = []

    def intercept(_campaign, command, **_options):
        sent.append(read_order(command))
        raise Refused("Intercepted.")

    monkeypatch.setattr(Campaign, "record", intercept)
    run(shlex.join(example(do)[1:]))
    assert sent == [read_order(COMMANDS[do].example)]


def test_a_key_sent_twice_records_once(campaign):
    assert [document("turn --key friday")[0]["entry"] for _sending in range(2)] == [1, 1]
    assert len(campaign.log()) == 1


def test_expect_refuses_a_campaign_that_has_moved_on(campaign):
    line = f"turn --expect {campaign.checkpoint()}"
    printed(line)
    assert "has changed" in complaint(line, campaign.path)


@pytest.mark.parametrize(
    "dice",
    [
        "--dice treasurer=3,4",
        "--dice treasurer=3 --dice treasurer=4",
        "--dice treasurer=3,treasurer=4",
        """--dice '{"treasurer": [3, 4]}'""",
    ],
)
def test_every_typed_face_counts(tortuga, dice):
    before = tortuga.sheet("Zeeleeuwen").gold
    printed(f"loot --warband Zeeleeuwen --gold 10 {dice}")
    assert tortuga.sheet("Zeeleeuwen").gold == before + 17


@pytest.mark.parametrize(
    ("line", "code", "said"),
    [
        ("xp --officer Hale", 2, "--gain"),
        ("xp --officer Hale --gain two", 1, "whole number"),
        ("xp --officer Hale --officer Reed --gain 1", 1, "“officer” is given twice"),
        (f'{FOUND} "name=Bo, name=Jo"', 1, "“name” is given twice"),
        (f'{FOUND} "name, rank=veteran, primary=melee, secondary=speed, captain"', 1, "must not be empty"),
        ("escape --officer Hale --dice 3", 1, "not a roll"),
        ("escape --officer Hale --dice [3]", 1, "In dice: It must be an object"),
    ],
)
def test_a_wrong_flag_is_refused(tortuga, line, code, said):
    assert said in complaint(line, tortuga.path, code=code)


def test_a_terminal_asks_for_missing_fields_and_again_after_a_typo(tortuga):
    before = officer(tortuga, "Hale").xp
    result = run("xp", typed=["Hale", "two", "2"])
    assert "whole number" in result.stderr
    assert officer(tortuga, "Hale").xp == before + 2


def test_a_terminal_asks_for_an_owed_die_and_again_if_it_has_no_such_face(tortuga):
    result = run(BATTLE, typed=["9", "1"])
    assert "no face “9”" in result.stderr
    assert officer(tortuga, "Joost").status == "dead"


def test_enter_leaves_a_die_owed(tortuga):
    printed(BATTLE, typed=[""])
    assert [owed.need for owed in tortuga.owed()] == ["injury"]


def test_json_output_never_asks(tortuga):
    assert "--gain" in complaint("xp --officer Hale --format json", tortuga.path, code=2, typed=["2"])
