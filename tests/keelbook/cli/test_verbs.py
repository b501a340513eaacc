"""The verbs: their help, their flags, and the questions that they ask in a terminal."""

import shlex

import pytest

from commands.engine.orders import read_order
from commands.engine.registry import COMMANDS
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
    printed(
        "ruling --id treasurer-share --reading each-loot --reason agreed"
    )  # This battle has had its share.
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
    result = run(BATTLE, typed=["9", "1", "yes"])
    assert "no face “9”" in result.stderr
    assert officer(tortuga, "Joost").status == "dead"


def test_enter_leaves_a_die_owed(tortuga):
    printed(BATTLE, typed=[""])
    assert [owed.need for owed in tortuga.owed()] == ["injury"]


def test_json_output_never_asks(tortuga):
    assert "--gain" in complaint("xp --officer Hale --format json", tortuga.path, code=2, typed=["2"])


def test_a_terminal_asks_which_way_luck_goes(tortuga):
    before = tortuga.sheet("Sea Hounds").luck
    printed("luck", typed=["Sea Hounds", "reroll", "", "1"])
    assert (tortuga.sheet("Sea Hounds").luck, tortuga.log()[-1].commands[0]["spend"]) == (before - 1, 1)


def test_a_mistyped_name_at_a_prompt_costs_only_that_name(tortuga):
    result = run("battle", typed=["Nassau", "Sea Hound", "Zeeleeuwen", "", "Sea Hounds"])
    assert "Did you mean “Sea Hounds”" in result.stderr
    assert tortuga.log()[-1].warbands == ("Sea Hounds", "Zeeleeuwen")


def test_a_bare_answer_goes_through_what_is_owed(tortuga):
    assert "Nothing is owed" in printed("answer", typed=[])
    printed(BATTLE)
    printed("answer", typed=["1", "yes"])
    assert officer(tortuga, "Joost").status == "dead"


def test_an_entry_may_be_named_as_it_is_shown(tortuga):
    printed("dispute --entry '#11' --claim 'too much'")
    assert "too much" in printed("card '#11'")


def test_an_option_of_the_program_after_the_command_is_told_where_to_go(tortuga):
    assert "Put --lang before the command" in complaint("owed --lang ru", tortuga.path, code=2)


def test_roll_is_taken_by_a_verb_that_has_no_die(tortuga):
    assert document("xp --officer Hale --gain 1 --roll")[0]["entry"] == 44


def test_a_day_that_has_not_come_is_queried(tortuga):
    loot = "loot --warband 'Sea Hounds' --gold 5 --date "
    assert "has not come" in printed(loot + "2962-03-27")
    assert "has not come" not in printed(loot + "2020-03-27")


def test_a_repeated_key_says_that_its_entry_was_undone(tortuga):
    loot = "loot --warband 'Sea Hounds' --gold 5 --key once"
    for line in (loot, "undo"):
        printed(line)
    assert "#45 has made it void" in printed(loot)
