import json

import pytest

from exports.formats import render
from tests.commands.rules.recruiting.test_candidates import book, skills
from tests.commands.scenes import answer, muster, needs
from tests.support import do, found, man, officer, refusal


def advance(face, dice=None, **more):
    return do("advance", officer="Pike", dice={"advance": face, **(dice or {})}, **more)


def profile(campaign):
    pike = officer(campaign, "Pike")
    return pike.fight, pike.shooting, pike.reaction


def test_an_advance_roll_of_6_gives_one_luck_even_under_an_aristocrat(campaign):
    """Rule R44."""
    muster(campaign, man("Pike"), nation="french", ability="aristocrat", luck=2)
    campaign.record(advance([6, 4], skill="Fencer"))
    assert (campaign.sheet("Us").luck, skills(campaign, "Pike")) == (3, ["Fencer"])


def test_the_luck_comes_at_once_and_once_and_two_sixes_give_a_choice_of_row(campaign):
    """Rule R44."""
    muster(campaign, man("Pike"))
    campaign.record(advance(6))
    assert campaign.sheet("Us").luck == 4
    campaign.record(answer(campaign, dice={"advance": 6}))
    assert refusal(campaign, answer(campaign, characteristic="reaction")).rule == "R42"
    campaign.record(answer(campaign, option="characteristic"))
    assert (campaign.sheet("Us").luck, profile(campaign)) == (4, (5, 3, 3))


@pytest.mark.parametrize(("reading", "after"), [(None, (3, 3, 4)), ("by-digit", (4, 4, 4))])
def test_the_lowest_characteristic_goes_by_quality_or_by_digit_as_ruled(campaign, reading, after):
    """Rule R42."""
    muster(campaign, man("Pike", "skilled", "muskets", xp=10))
    if reading:
        campaign.record(do("ruling", id="lowest-characteristic", reading=reading, reason="agreed"))
    campaign.record(advance(2))
    assert profile(campaign) == after


def test_the_player_chooses_among_the_tied_lowest(campaign):
    muster(campaign, man("Pike", "novice"))
    assert campaign.record(advance(3)).owed[0].options == ("shooting", "reaction")
    assert refusal(campaign, answer(campaign, characteristic="fight")).rule == "R42"
    campaign.record(do("advance", officer="Pike", characteristic="reaction"))
    assert (profile(campaign), needs(campaign)) == ((3, 5, 4), [])


def test_a_capped_characteristic_is_passed_over_and_with_all_capped_he_gets_a_skill(campaign):
    """Reading A22."""
    muster(campaign, man("Pike"))
    campaign.apply([book({"caps.fight": 4, "caps.shooting": 3, "caps.reaction": 2}), advance(1)])
    assert profile(campaign) == (4, 3, 2)
    assert campaign.record(advance(1)).owed[0].options == ("primary", "secondary", "other")


@pytest.mark.parametrize(("face", "learned"), [(2, "Pistols 2"), (3, "Pistols 5"), (6, "Pistols 5")])
def test_a_known_skill_or_a_6_gives_a_choice_and_no_luck(campaign, face, learned):
    """Rule R43."""
    muster(campaign, man("Pike"))
    campaign.record(do("skill", officer="Pike", skill=3, list="pistols"))
    campaign.record(advance(5, {"skill": face}, option="secondary"))
    if face != 2:
        assert "already knows" in str(refusal(campaign, answer(campaign, skill=3)))
        assert refusal(campaign, answer(campaign, option="primary", skill=5)).rule == "R43"
        campaign.record(answer(campaign, skill=5))
    assert (skills(campaign, "Pike"), campaign.sheet("Us").luck) == (["Pistols 3", learned], 3)


def test_a_talented_officers_other_lists_exclude_both_secondaries(campaign):
    muster(campaign, man("Pike", secondary="muskets", ability="talented", list="gunner"))
    lists = ["strength", "boatswain", "pistols", "agility", "speed", "navigator"]
    assert (
        refusal(campaign, advance(4, option="other", lists=["gunner", *lists[1:]], roll=True)).rule == "R43"
    )
    campaign.record(advance(4, {"list": 6, "skill": 2}, option="other", lists=lists))
    assert skills(campaign, "Pike") == ["Navigator 2"]
    assert campaign.record(advance(4, option="secondary")).owed[0].options == ("muskets", "gunner")


def test_a_diligent_officer_has_two_primary_lists_and_no_secondary(campaign):
    """Reading A23."""
    muster(campaign, man("Pike", ability="diligent"))
    assert refusal(campaign, advance(4, option="secondary")).rule == "diligent"
    campaign.record(advance(4, list="pistols", skill=1))
    assert skills(campaign, "Pike") == ["Pistols 1"]
    assert campaign.record(advance(1)).owed[0].options == ("fight", "shooting")


def test_a_skill_that_the_book_puts_in_another_list_is_no_primary_choice(campaign):
    """Rule R43."""
    muster(campaign, man("Pike"))
    campaign.record(book({"skills.speed.1": "Sprint"}))
    assert refusal(campaign, advance(4, skill="sprint")).rule == "R43"


def test_each_threshold_crossed_owes_one_advance_and_no_more_is_allowed(campaign):
    muster(campaign, man("Pike"))
    campaign.apply([book({"xp.thresholds": [10, 19, 21, 23, 30]}), do("xp", officer="Pike", gain=4)])
    assert needs(campaign) == [("Pike", "advance")] * 2
    campaign.record(do("answer", question=campaign.owed()[1].id, dice={"advance": 1}))
    assert needs(campaign) == [("Pike", "advance")]
    campaign.record(advance(4, skill="Fencer"))
    assert (needs(campaign), refusal(campaign, advance(1)).rule) == ([], "advance")
    assert campaign.record(advance(4, skill="Feint", override="a prize")).irregular


def test_a_gain_shown_in_one_place_shows_in_every_text_format(campaign):
    muster(campaign, man("Pike", "skilled", xp=10))
    steps = {"fight": ["4", "4+", "4+"], "shooting": ["4", "3+", "4+"], "reaction": ["4", "3+", "3+"]}
    for characteristic, shown in steps.items():
        campaign.record(advance(1, characteristic=characteristic))
        sheet = campaign.sheet("Us")
        pike = json.loads(render(sheet, "json"))["officers"][1]
        assert [str(pike["fight"]), f"{pike['shooting']}+", f"{pike['reaction']}+"] == shown
        for form in ("text", "md"):
            row = next(line for line in render(sheet, form).splitlines() if "Pike" in line)
            assert " ".join(shown) in " ".join(row.replace("|", " ").replace("/", " ").split())


@pytest.mark.parametrize(("start", "owed"), [(6, []), (10, ["advance"]), (12, [])])
def test_an_advance_earned_while_starting_xp_was_owed_is_announced_with_the_answer(campaign, start, owed):
    campaign.record(do("remember", figures={"xp.thresholds": [12]}))
    campaign.apply([found("Us", "english", man("Cap", "skilled")), do("xp", officer="Cap", gain=5)])
    campaign.record(do("answer", question=campaign.owed()[0].id, xp=start))
    assert [question.need for question in campaign.owed()] == owed
