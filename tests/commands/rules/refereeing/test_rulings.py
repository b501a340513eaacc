"""Both readings of each switch whose rule touches the campaign's core."""

import pytest

from ledger.model.rulings import Ruling
from ledger.model.vocabulary import Ability
from projections.rulebook.rulings import reading_name
from tests.commands.scenes import answer, capture, fight, hire, injury, luck, muster, needs, unused
from tests.support import do, figures, man, officer, refusal

LILY = "Чёрная лилия"
CREW = man("Doc", ability="surgeon"), man("Eel", ability="dodger")


def ruling(key, reading, **more):
    return do("ruling", id=key, reading=reading, reason="agreed", **more)


def cites(receipt, key, reading):
    return f"By the ruling “{Ruling(key).label}”: {reading_name(Ruling(key), reading)}." in receipt.lines


def test_a_ruling_from_now_on_changes_no_sheet(tortuga):
    before = [figures(tortuga.sheet(name)) for name in tortuga.warbands()]
    tortuga.record(ruling("spending-luck", "doubled"))
    assert [figures(tortuga.sheet(name)) for name in tortuga.warbands()] == before


def test_a_backdated_ruling_changes_a_past_cost_and_its_dry_run_stores_nothing(tortuga):
    checkpoint, restating = tortuga.checkpoint(), ruling("spending-luck", "doubled", since=1)
    preview = tortuga.record(restating, dry_run=True).preview
    assert [changed.entry for changed in preview.changed] == [38]
    assert [(pair.as_is.luck, pair.as_restated.luck) for pair in preview.sheets] == [(5, 4)]
    assert tortuga.checkpoint() == checkpoint
    tortuga.record(restating)
    assert [line.change for line in tortuga.why(LILY, "luck").lines if line.entry == 38] == [-2]
    assert (tortuga.sheet(LILY).luck, tortuga.sheet(LILY, 43, as_known=True).luck) == (4, 5)


def test_a_ruling_since_an_entry_spares_those_before_it(tortuga):
    tortuga.record(ruling("spending-luck", "doubled", since=39))
    assert tortuga.sheet(LILY).luck == 5
    tortuga.record(ruling("spending-luck", "doubled", since=38))
    assert tortuga.sheet(LILY).luck == 4


def test_a_ruling_since_an_entry_overrules_one_made_before_it(campaign):
    muster(campaign, nation="french", ability="aristocrat", luck=9)
    campaign.apply(
        [ruling("spending-luck", "doubled"), luck(spend=1), ruling("spending-luck", "single", since=1)]
    )
    campaign.record(luck(spend=1))
    assert campaign.sheet("Us").luck == 7


def test_a_ruling_that_blocks_an_entry_takes_also(campaign):
    muster(campaign, nation="french", ability="aristocrat", luck=2)
    campaign.apply([luck(spend=1), luck(spend=1)])
    assert "#4" in str(refusal(campaign, ruling("spending-luck", "doubled", since=1)))
    campaign.record(ruling("spending-luck", "doubled", since=1, also=[{"entry": 4, "with": []}]))
    assert campaign.sheet("Us").luck == 0


@pytest.mark.parametrize(
    ("bad", "said"),
    [
        (ruling("heir", "anyon"), "Did you mean “anyone”"),
        (ruling("hair", "anyone"), "Did you mean “heir”"),
        (ruling("heir", "anyone", since=44), "future"),
        (ruling("heir", "anyone", also=[{"entry": 3, "keep": True}]), "or a backdated ruling"),
    ],
)
def test_a_wrong_ruling_is_refused(tortuga, bad, said):
    assert said in str(refusal(tortuga, bad))


@pytest.mark.parametrize("order", ["surgeon-first", "dodger-first"])
@pytest.mark.parametrize(
    ("surgeon", "dodger", "status"), [(4, 5, "fit"), (5, 4, "wounded"), (4, 4, "dead"), (5, 5, "fit")]
)
def test_a_dodgers_death_comes_out_the_same_in_either_order(campaign, order, surgeon, dodger, status):
    muster(campaign, *CREW)
    campaign.apply([ruling("injury-order", order), fight("Eel"), injury("Eel", 1, surgeon, dodger, misses=1)])
    assert (officer(campaign, "Eel").status, campaign.owed()) == (status, [])


@pytest.mark.parametrize(
    ("order", "status", "left"),
    [
        ("surgeon-first", "wounded", ("dodger", "not-grave")),
        ("dodger-first", "fit", ("surgeon", "recovered")),
    ],
)
def test_a_dodgers_serious_wound_depends_on_the_order_and_cites_it(campaign, order, status, left):
    muster(campaign, *CREW)
    campaign.apply([ruling("injury-order", order), fight("Eel")])
    receipt = campaign.record(injury("Eel", 2, 5, 6, outcome="wounded", misses=1))
    assert (officer(campaign, "Eel").status, unused(receipt)) == (status, [left])
    assert cites(receipt, "injury-order", order)


@pytest.mark.parametrize(("reading", "status"), [("no", "wounded"), ("yes", "fit")])
def test_second_dodge(campaign, reading, status):
    muster(campaign, *CREW)
    campaign.apply([ruling("injury-order", "dodger-first"), ruling("second-dodge", reading), fight("Eel")])
    assert cites(campaign.record(injury("Eel", 1, 5, [4, 5], misses=1)), "second-dodge", reading)
    assert officer(campaign, "Eel").status == status


@pytest.mark.parametrize(("reading", "status"), [("cannot-treat", "dead"), ("treats", "wounded")])
def test_absent_surgeon(campaign, reading, status):
    muster(campaign, CREW[0], man("Mate"))
    campaign.apply([ruling("absent-surgeon", reading), fight("Mate", benched=["Doc"])])
    assert cites(campaign.record(injury("Mate", 1, 6, misses=1)), "absent-surgeon", reading)
    assert officer(campaign, "Mate").status == status


@pytest.mark.parametrize(("reading", "left"), [("single", 2), ("doubled", 1)])
def test_spending_luck(campaign, reading, left):
    muster(campaign, nation="french", ability="aristocrat")
    assert cites(
        campaign.apply([ruling("spending-luck", reading), luck(spend=1)])[1], "spending-luck", reading
    )
    assert campaign.sheet("Us").luck == left


@pytest.mark.parametrize(("reading", "left"), [("ends", 2), ("continues", 1)])
def test_doubling_after_death(campaign, reading, left):
    muster(campaign, man("Mate"), nation="french", ability="aristocrat")
    campaign.apply([ruling("doubling-after-death", reading), fight("Cap"), injury("Cap", 1)])
    assert cites(campaign.record(luck(lose=1)), "doubling-after-death", reading)
    assert campaign.sheet("Us").luck == left


@pytest.mark.parametrize(("reading", "left"), [("zero", 0), ("debt", -1)])
def test_luck_floor(campaign, reading, left):
    muster(campaign)
    assert cites(campaign.apply([ruling("luck-floor", reading), luck(lose=4)])[1], "luck-floor", reading)
    assert campaign.sheet("Us").luck == sum(line.change for line in campaign.why("Us", "luck").lines) == left


@pytest.mark.parametrize(("reading", "heir"), [("before-awards", "Old"), ("as-it-stands", "New")])
def test_succession_xp(campaign, reading, heir):
    muster(campaign, man("Old", xp=20), man("New"))
    campaign.apply([ruling("succession-xp", reading), fight("Cap"), do("xp", officer="New", gain=3)])
    assert cites(campaign.record(injury("Cap", 1)), "succession-xp", reading)
    assert campaign.sheet("Us").captain == heir


@pytest.mark.parametrize(
    ("reading", "heir"), [("anyone", "Held"), ("not-captive", "Hurt"), ("fit-only", "Hale")]
)
def test_heir(campaign, reading, heir):
    muster(campaign, man("Held", xp=30), man("Hurt", xp=25), man("Hale"))
    campaign.apply(
        [ruling("heir", reading), fight("Cap", "Hurt"), capture("Held"), injury("Hurt", 2, misses=1)]
    )
    assert cites(campaign.record(injury("Cap", 1)), "heir", reading)
    assert campaign.sheet("Us").captain == heir


def test_with_no_fit_heir_the_post_waits_for_one(campaign):
    muster(campaign, man("Held"))
    campaign.apply([ruling("heir", "fit-only"), fight("Cap"), capture("Held"), injury("Cap", 1)])
    assert campaign.sheet("Us").captain is None
    campaign.record(do("escape", officer="Held", dice={"escape": 1}))
    assert campaign.sheet("Us").captain == "Held"


def crowd(campaign, reading):
    held = ("carpenter", "surgeon", "dodger", "diligent")
    muster(campaign, *(man(name, ability=name) for name in held), ability="inspiration")
    campaign.record(ruling("few-abilities", reading))


def test_few_abilities_reroll_blanks(campaign):
    crowd(campaign, "reroll-blanks")
    left = ["talented", "pyrotechnician", "treasure-hunter", "desperate-fighter", "musketeer-commander"]
    receipt = campaign.record(hire(options=left, dice={"joining": 6, "ability": [6, 2]}))
    assert officer(campaign, "Finn").ability is Ability.PYROTECHNICIAN
    assert cites(receipt, "few-abilities", "reroll-blanks")


def test_few_abilities_choose(campaign):
    crowd(campaign, "choose")
    campaign.record(hire(dice={"joining": 6}))
    assert needs(campaign) == [("Finn", "ability")]
    assert "R31" in str(refusal(campaign, answer(campaign, ability="surgeon")))
    campaign.record(answer(campaign, ability="pyrotechnician"))
    assert officer(campaign, "Finn").ability is Ability.PYROTECHNICIAN
