import pytest

from tests.commands.scenes import answer, fight, hire, injury, luck, muster, needs, unused
from tests.support import do, figures, man, officer, refusal, tortuga_commands


@pytest.fixture
def waiting(campaign):
    campaign.apply([*tortuga_commands()[:6], injury("Hale", 1, misses=1)])
    return campaign


def about_hale(campaign, **fields):
    (question,) = [question for question in campaign.owed() if question.subject == "Hale"]
    assert (question.need, question.optional, question.entry) == ("surgeon", True, 7)
    return do("answer", question=question.id, **fields)


def test_a_surgeons_die_of_5_given_later_gives_the_example_campaigns_sheet(waiting, tmp_path):
    assert officer(waiting, "Hale").status != "dead"
    waiting.record(about_hale(waiting, dice={"surgeon": 5}))
    with type(waiting).create(tmp_path / "whole.keelbook", tortuga_commands()[:7]) as whole:
        assert figures(waiting.sheet("Sea Hounds")) == figures(whole.sheet("Sea Hounds"))


def test_declining_the_surgeon_leaves_a_fatal_roll_fatal(waiting):
    waiting.record(about_hale(waiting, decline=["surgeon"]))
    assert officer(waiting, "Hale").status == "dead"


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({}, "leaves the question open"),
        ({"dice": {"injury": 6, "surgeon": 5}}, "already on the record"),
        ({"dice": {"surgeon": 5}, "officer": "Pike"}, "about Hale"),
        ({"dice": {"escape": 1}}, "escape"),
        ({"gear": "kept"}, "gear"),
    ],
)
def test_an_answer_that_does_not_fit_is_refused(waiting, fields, cause):
    assert cause in str(refusal(waiting, about_hale(waiting, **fields)))


def test_a_question_is_answered_once(waiting):
    reply = about_hale(waiting, dice={"surgeon": 4})
    first = waiting.record(reply | {"by": "Anna"})
    said = str(refusal(waiting, reply | {"dice": {"surgeon": 6}}))
    assert f"entry {first.entry} (Anna) settled it" in said
    assert first.lines[0] in said


def test_a_die_given_early_is_carried_to_the_answer(campaign):
    muster(campaign, man("Doc", ability="surgeon"), ability="dodger")
    assert unused(campaign.apply([fight("Cap"), injury("Cap", 1, dodger=5)])[-1]) == [("dodger", "waiting")]
    receipt = campaign.record(answer(campaign, dice={"surgeon": 1}))
    assert [(die.face, die.carried) for die in receipt.dice] == [(1, False), (5, True)]
    assert (officer(campaign, "Cap").status, needs(campaign)) == ("fit", [])


def test_a_declined_roll_is_not_asked_for_again(campaign):
    muster(campaign, man("Doc", ability="surgeon"))
    campaign.apply([fight("Cap"), injury("Cap", 2, decline=["surgeon"])])
    campaign.record(answer(campaign, misses=1))
    assert (officer(campaign, "Cap").status, needs(campaign)) == ("wounded", [])


def test_an_owed_injury_blocks_the_next_battle_and_nothing_else(campaign):
    muster(campaign)
    campaign.apply([fight("Cap"), do("loot", warband="Us", gold=5), luck(gain=1), hire(), do("turn")])
    assert refusal(campaign, fight(name="Bay")).rule == "owed"
    campaign.apply([injury("Cap", 4, outcome="recovered"), fight(name="Bay")])
    assert needs(campaign) == [("Finn", "joining")]
