from collections import Counter
from itertools import product

import pytest

from exports.terminal.reports import recruiting_as_text
from tests.commands.scenes import answer, capture, hire, muster, needs, unused
from tests.support import do, man, officer, refusal

SIX = ["talented", "surgeon", "diligent", "carpenter", "dodger", "inspiration"]
OTHERS = ["strength", "boatswain", "muskets", "agility", "speed", "navigator"]
COMBAT = ["melee", "strength", "muskets", "pistols", "agility", "speed"]
TABLES = {
    **{f"generator.rank.{n}": rank for n, rank in enumerate(["novice", "skilled", "veteran"] * 2, 1)},
    **{f"generator.combat.{n}": name for n, name in enumerate(COMBAT, 1)},
    **{f"generator.ship.{n}": name for n, name in enumerate(["boatswain", "gunner", "navigator"] * 2, 1)},
}


def book(figures):
    return do("remember", figures=figures)


def candidate(pattern, rank=3, primary=1, secondary=2, **more):
    dice = {"rank": rank, "pattern": pattern, "primary": primary, "secondary": secondary}
    return do("candidate", warband="Us", dice=dice | more.pop("dice", {}), **more)


def recruit(number=1, name="Tom", **more):
    return do("recruit", warband="Us", candidate=number, name=name, **more)


def reroll(die, number=1, **dice):
    return do("reroll", warband="Us", candidate=number, die=die, dice=dice)


def offered(campaign):
    pool = campaign.candidates("Us").candidates
    return [(each.rank, each.primary, each.secondary, each.has_ability) for each in pool]


def skills(campaign, name):
    return [str(skill) for skill in officer(campaign, name).skills]


@pytest.fixture
def port(campaign):
    muster(campaign, man("Press", ability="recruiter"), nation="french")
    campaign.record(book(TABLES))
    return campaign


def test_a_candidates_ability_is_free_and_needs_no_joining_roll(port):
    gold = port.sheet("Us").gold
    port.apply([candidate([6, 4]), recruit(options=SIX, dice={"ability": 2})])
    tom = officer(port, "Tom")
    assert (tom.primary, tom.secondary, tom.ability) == (("boatswain",), ("strength",), "surgeon")
    assert (tom.fight, tom.shooting, tom.reaction, tom.xp) == (4, 3, 3, 19)
    assert (port.sheet("Us").gold, needs(port)) == (gold - 60, [])


def test_two_sixes_give_one_ability_and_a_choice_of_three_patterns(port):
    (question,) = port.record(candidate([6, 6])).owed
    assert question.options == ("combat-combat", "combat-ship", "ship-combat")
    assert refusal(port, answer(port, primary="gunner", secondary="navigator")).rule == "R39"
    assert "ship-ship" in str(refusal(port, answer(port, pattern="ship-ship")))
    port.record(answer(port, pattern="combat-ship"))
    assert offered(port) == [("veteran", "melee", "gunner", True)]


def test_a_joining_die_offered_for_a_candidate_is_unused(port):
    """Rule R38."""
    receipt = port.apply([candidate(3), recruit(dice={"joining": 6})])[-1]
    assert (officer(port, "Tom").ability, unused(receipt)) == (None, [("joining", "generated")])
    assert offered(port) == [("veteran", "melee", "gunner", False)]


def test_the_patterns_have_the_supplements_odds_over_every_pair_of_dice(port):
    """Rule R39."""
    throws = [[6, second] if first == 6 else first for first, second in product(range(1, 7), repeat=2)]
    port.apply(map(candidate, throws))
    assert Counter((each.pattern, each.has_ability) for each in port.candidates("Us").candidates) == {
        ("combat-combat", False): 12,
        ("combat-ship", False): 6,
        ("ship-combat", False): 12,
        ("combat-combat", True): 2,
        ("combat-ship", True): 1,
        ("ship-combat", True): 2,
    }
    assert needs(port) == [("Us", "pattern")]


def test_the_same_list_twice_is_asked_and_the_answer_is_no_figure(port):
    """Rule R40."""
    (question,) = port.record(candidate(1, primary=4, secondary=4)).owed
    assert (question.need, "pistols" in question.options) == ("secondary", False)
    port.apply([answer(port, secondary="speed", remember=True), candidate(1, primary=4)])
    assert [each[1:3] for each in offered(port)] == [("pistols", "speed"), ("pistols", "strength")]


def test_a_table_that_the_book_lacks_is_asked_and_can_be_remembered(campaign):
    muster(campaign)
    assert "showed: 3" in campaign.record(candidate(3)).owed[0].prompt
    campaign.record(answer(campaign, rank="novice", primary="speed", secondary="gunner", remember=True))
    campaign.record(candidate(3))
    assert offered(campaign) == [("novice", "speed", "gunner", False)] * 2


def test_a_typed_list_stands_in_for_its_die_and_must_fit_the_pattern(port):
    typed = do("candidate", warband="Us", rank="novice", primary="gunner", secondary="speed")
    assert refusal(port, typed | {"dice": {"pattern": 1}}).rule == "R39"
    port.record(typed | {"dice": {"pattern": 5}})
    assert offered(port) == [("novice", "gunner", "speed", False)]


def test_a_candidate_is_hired_once_and_leaves_with_the_turn(port):
    port.apply([book({"generator.candidates": 3}), candidate(1), candidate(3), candidate([6, 6]), recruit()])
    assert "hired as Tom" in recruiting_as_text(port.candidates("Us"))
    assert "already been hired" in str(refusal(port, recruit(name="Tim")))
    assert (refusal(port, candidate(1)).rule, refusal(port, recruit(3)).rule) == ("candidates", "owed")
    port.record(do("turn"))
    assert "no candidate 2" in str(refusal(port, recruit(2, "Tim")))
    assert (offered(port), needs(port)) == ([], [])


@pytest.mark.parametrize(("reading", "shown"), [("after-paying", None), ("before-paying", "surgeon")])
def test_ability_reveal_decides_when_a_candidates_ability_is_known(port, reading, shown):
    if shown:
        port.record(do("ruling", id="ability-reveal", reading=reading, reason="agreed"))
    port.record(candidate([6, 1], options=SIX, dice={"ability": 2}))
    assert port.candidates("Us").candidates[0].ability == shown
    port.record(recruit(options=SIX, dice={"ability": 5}))
    assert officer(port, "Tom").ability == (shown or "dodger")


def test_the_recruiters_rerolls_are_rolled_each_turn_and_stop_in_captivity(port):
    def allowance():
        view = port.candidates("Us")
        return view.rerolls, view.rerolls_left

    port.apply([capture("Cap"), candidate(1, dice={"recruiter": 3})])
    port.apply([reroll("rank", rank=1), reroll("primary", primary=3)])
    assert (allowance(), offered(port)) == ((3, 1), [("novice", "muskets", "strength", False)])
    port.apply([do("turn", dice={"recruiter": 1}), candidate(1)])
    assert allowance() == (1, 1)
    port.record(reroll("rank", rank=1))
    assert "used up" in str(refusal(port, reroll("primary", primary=3)))
    receipt = port.apply([capture("Press"), do("turn", dice={"recruiter": 6})])[-1]
    assert (allowance(), unused(receipt)) == ((0, 0), [("recruiter", "holder-captive")])


def test_each_die_is_rerolled_once_and_only_the_first_6_carries_the_ability(port):
    """Reading A19."""
    port.apply([candidate([6, 1]), reroll("after-six", recruiter=4, pattern=4)])
    assert offered(port) == [("veteran", "boatswain", "strength", True)]
    assert "once already" in str(refusal(port, reroll("after-six", pattern=1)))
    port.record(reroll("pattern", pattern=3))
    assert offered(port) == [("veteran", "melee", "gunner", False)]


def test_a_new_recruiter_cannot_reroll_his_own_pool(campaign):
    """Reading A19."""
    muster(campaign, nation="french")
    campaign.apply([book(TABLES), candidate([6, 1]), candidate(1)])
    campaign.record(recruit(options=["recruiter", *SIX[1:]], dice={"ability": 1}))
    assert "among whom" in str(refusal(campaign, reroll("rank", 2, rank=1, recruiter=3)))


def test_a_reroll_settled_in_steps_is_spent_once(port):
    port.apply([candidate(1), reroll("rank")])
    for dice in ({"recruiter": 2}, {"rank": 1}):
        port.record(answer(port, dice=dice))
    assert (port.candidates("Us").rerolls_left, offered(port)[0][0]) == (1, "novice")


@pytest.mark.parametrize(
    ("rank", "learned"), [("veteran", ["Pistols 5", "Feint", "Melee 3"]), ("novice", ["Feint"])]
)
def test_starting_skills_go_by_rank_and_a_novice_has_no_secondary_roll(port, rank, learned):
    """Rule R41."""
    port.record(
        book({"generator.skills.veteran": 3, "generator.skills.novice": 1, "skills.melee.2": "Feint"})
    )
    port.record(hire(rank=rank, dice={"joining": 1, "skills": [2, 2, 3, 4], "secondary-skill": 5}))
    assert (skills(port, "Finn"), needs(port)) == (learned, [])


def test_starting_skills_can_be_named_or_rolled_later(port):
    """Rule R41."""
    port.apply([book({"generator.skills.novice": 2}), hire(skills=["Fencer"], dice={"joining": 1})])
    assert refusal(port, hire("Tom", skills=["A", "B", "C"])).rule == "R41"
    port.record(do("skill", officer="Finn", roll=True))
    assert len(skills(port, "Finn")) == 2
    port.record(do("skill", officer="Finn", skill="Old Salt"))
    assert skills(port, "Finn")[::2] == ["Fencer", "Old Salt"]
    assert "already knows" in str(refusal(port, do("skill", officer="Finn", skill="fencer")))


def test_a_talented_founder_chooses_his_second_list(campaign):
    muster(campaign, ability="talented")
    assert refusal(campaign, answer(campaign, list="pistols")).rule == "talented"
    campaign.record(answer(campaign, list="gunner"))
    assert officer(campaign, "Cap").secondary == ("pistols", "gunner")


def test_a_talented_joiner_rolls_his_second_list_among_six(port):
    port.record(hire(options=SIX, dice={"joining": 6, "ability": 1}))
    assert refusal(port, answer(port, lists=["melee", *OTHERS[1:]], roll=True)).rule == "talented"
    port.record(answer(port, lists=OTHERS, dice={"list": 6}))
    assert (officer(port, "Finn").secondary, needs(port)) == (("pistols", "navigator"), [])


def test_a_list_typed_before_the_pattern_die_never_undoes_the_roll(port):
    typed = do("candidate", warband="Us", rank="novice", primary="gunner", secondary="speed")
    assert "rolled first" in str(refusal(port, typed | {"roll": True}))
    port.record(typed)
    port.record(answer(port, dice={"pattern": 1}))
    assert needs(port) == [("Us", "primary")]


@pytest.mark.parametrize(("allowed", "die"), [(1, "skills"), (3, "secondary-skill")])
def test_a_better_characteristic_earns_no_further_starting_skill(port, allowed, die):
    """Rule R41."""
    port.apply(
        [book({"generator.skills.veteran": allowed}), hire(rank="veteran", dice={"joining": 1, die: 1})]
    )
    port.record(do("advance", officer="Finn", dice={"advance": 1}))
    assert refusal(port, do("skill", officer="Finn", dice={die: 2})).rule == "R41"
