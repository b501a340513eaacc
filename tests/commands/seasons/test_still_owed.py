"""Whatever is owed when a season ends is still owed in the next, and its answer does the same there."""

import pytest

from keelbook import Campaign, InvalidInput
from tests.commands.seasons.test_every_field import everything
from tests.support import do, found, man, officer, refusal

GULLS = {"warband": "Gulls"}
START = [
    found("Gulls", "english", man("Hale"), man("Reed"), man("Moss", ability="surgeon")),
    found("Larks", "dutch", man("Joost"), man("Kees", ability="dodger"), man("Penn", ability="treasurer")),
]
REEF = do("battle", name="Reef", warbands=["Gulls", "Larks"])
HURT, TAKEN = REEF | {"out": ["Reed"]}, [REEF, do("capture", officer="Kees", captor="Gulls")]
PISTOL = do("find", warband="Larks", item="Pistol", officer="Kees")
SAVED = {"dice": {"injury": 1, "surgeon": 5}, "misses": 2}
OWED = {
    "an injury, with the Surgeon": ([HURT], [SAVED]),
    "an injury, with the Surgeon away": ([HURT | {"benched": ["Moss"]}], [{"dice": {"injury": 1}}]),
    "an injury, with the Surgeon since dismissed": ([HURT, do("dismiss", officer="Moss")], [SAVED]),
    "the Surgeon's die": (
        [HURT, do("injury", officer="Reed", dice={"injury": 1})],
        [{"dice": {"surgeon": 6}, "misses": 1}],
    ),
    "an injury that means capture": (
        [do("remember", figures={"injury.4.outcome": "capture"}), HURT],
        [{"dice": {"injury": 4}}],
    ),
    "a share that waits for an injury": (
        [REEF | {"out": ["Penn"]}, do("loot", warband="Larks", gold=5)],
        [{"dice": {"injury": 6}, "outcome": "recovered"}, {"dice": {"treasurer": [2, 3]}}],
    ),
    "half an advance": ([do("advance", officer="Reed", dice={"advance": [6, 4]})], [{"skill": "Fencer"}]),
    "an escape": ([*TAKEN, do("escape", officer="Kees")], [{"dice": {"escape": 2}}]),
    "a hanging": ([*TAKEN, do("hang", officer="Kees")], [{"dice": {"dodger": 1}}]),
    "the terms of a release": (
        [PISTOL, *TAKEN, do("take", officer="Kees"), do("release", officer="Kees")],
        [{"luck": 2}, {"gear": "returned"}],
    ),
    "a purchase": (
        [do("buy", **GULLS, item="Spyglass", price=5, rarity="4+", officer="Reed")],
        [{"dice": {"rarity": 6}}],
    ),
    "a ship": (
        [do("ship", **GULLS, name="Swift", model="sloop", price=10, guns=2, rarity="4+")],
        [{"dice": {"rarity": 6}}],
    ),
    "a joining die": ([do("hire", **GULLS, **man("Tom"))], [{"dice": {"joining": 2}}]),
}


def settled(campaign, answers):
    for answer in answers:
        question = next(each for each in campaign.owed() if not each.waits)
        campaign.record(do("answer", question=question.id, **answer))
    assert campaign.owed() == []
    return everything(campaign, ["Gulls", "Larks"])


@pytest.mark.parametrize("case", OWED)
def test_an_answer_two_seasons_on_does_what_it_would_have_done_at_once(campaign, tmp_path, case):
    script, answers = OWED[case]
    campaign.apply([*START, *script])
    with Campaign(campaign.next_season(tmp_path / "second.keelbook").path) as second:
        made = second.next_season(tmp_path / "third.keelbook")
    with Campaign(made.path) as third:
        assert [each.prompt for each in third.owed()] == [each.prompt for each in campaign.owed()]
        assert settled(third, answers) == settled(campaign, answers)


def test_the_owed_injury_holds_up_his_first_game(campaign, tmp_path):
    campaign.apply([*START, HURT])
    with Campaign(campaign.next_season(tmp_path / "next.keelbook").path) as new:
        assert "injury table for Reed" in str(refusal(new, REEF))
        new.record(do("injury", officer="Reed", **SAVED))
        assert officer(new, "Reed").misses == 2


def test_a_question_about_a_warband_that_stays_behind_is_named(campaign):
    campaign.apply([*START, *TAKEN, do("release", officer="Kees", gear="returned")])
    assert "award for freeing Kees" in " ".join(
        campaign.next_season(warbands=["Gulls"], dry_run=True).loose_ends
    )


ESCAPE = {**GULLS, "procedure": "escape", "need": "escape", "subject": "o:1.1", "state": {"officer": "o:1.1"}}
CALLED = {"called": {"o:1.1": {"name": "Hale", **GULLS}}}


@pytest.mark.parametrize(
    "wrong",
    [{"called": {}}, {"procedure": "toast"}, {"need": "toast"}, {"state": {}}, {"state": {"officer": "x"}}],
)
def test_a_question_that_no_season_wrote_is_refused(campaign, wrong):
    opening = do("opening", **GULLS, nation="dutch", gold=0, luck=0, officers=[man("Hale", captain=True)])
    assert isinstance(refusal(campaign, opening | {"owed": [ESCAPE | CALLED | wrong]}), InvalidInput)
    campaign.record(opening | {"owed": [ESCAPE | CALLED]})
