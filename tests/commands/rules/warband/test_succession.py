from attrs import evolve

from tests.commands.scenes import answer, capture, fight, injury, muster, needs
from tests.support import do, man, officer, refusal

CAPTAIN_DIES = [fight("Cap"), injury("Cap", 1, decline=["surgeon"])]


def captain_after(campaign, *commands):
    campaign.apply(commands)
    return campaign.sheet("Us").captain


def test_the_most_experienced_succeeds_and_gains_only_the_title(campaign):
    """Rule R34."""
    muster(campaign, man("Mate"), man("Doc", xp=20, ability="surgeon"), nation="dutch", ability="merchant")
    before = officer(campaign, "Doc")
    assert captain_after(campaign, *CAPTAIN_DIES) == "Doc"
    assert officer(campaign, "Doc") == evolve(before, captain=True)
    assert needs(campaign) == []


def test_a_tie_is_the_owners_choice_among_the_tied(campaign):
    muster(campaign, man("Ann"), man("Bob"), man("Boy", "novice"))
    assert captain_after(campaign, *CAPTAIN_DIES) is None
    assert campaign.owed()[0].options == ("Ann", "Bob")
    assert refusal(campaign, do("succeed", officer="Boy")).rule == "R34"
    assert captain_after(campaign, answer(campaign, officer="Bob")) == "Bob"
    assert refusal(campaign, do("succeed", officer="Ann", override="mutiny")).rule == "R34"


def test_a_captive_captain_is_not_replaced(campaign):
    muster(campaign, man("Mate", xp=25))
    assert captain_after(campaign, capture("Cap")) == "Cap"


def test_a_captive_can_succeed(campaign):
    muster(campaign, man("Ann"), man("Bob", xp=25))
    assert captain_after(campaign, capture("Bob"), *CAPTAIN_DIES) == "Bob"


def test_the_heir_waits_for_the_last_injury_roll(campaign):
    """Reading A12."""
    muster(campaign, man("Ann"), man("Bob", xp=25))
    assert captain_after(campaign, fight("Cap", "Bob"), injury("Cap", 1)) is None
    assert captain_after(campaign, injury("Bob", 1)) == "Ann"


def test_the_fatal_battles_awards_do_not_count_towards_the_succession(campaign):
    """Reading A12."""
    muster(campaign, man("Ann"), man("Bob", xp=20))
    assert captain_after(campaign, fight("Cap"), do("xp", officer="Ann", gain=5), injury("Cap", 1)) == "Bob"


def test_after_a_hanging_xp_counts_as_it_stands(campaign):
    """Reading A12."""
    muster(campaign, man("Ann"), man("Bob", xp=20))
    moves = [fight(), capture("Cap"), do("xp", officer="Ann", gain=5), do("hang", officer="Cap")]
    assert captain_after(campaign, *moves) == "Ann"


def test_an_unknown_starting_xp_holds_up_the_succession(campaign):
    """Rule R29."""
    muster(campaign, man("Ann"), man("Bob", "skilled"))
    assert captain_after(campaign, *CAPTAIN_DIES) is None
    assert captain_after(campaign, answer(campaign, xp=20)) == "Bob"


def test_xp_for_an_earlier_battle_counts_however_late_it_is_typed(campaign):
    """Reading A12."""
    muster(campaign, man("Pike", "skilled", xp=4), man("Quill", "skilled", xp=5))
    late = do("xp", officer="Pike", gain=3, battle="Reef")
    campaign.apply([fight(), fight("Cap", name="Bay"), late, injury("Cap", 1)])
    assert campaign.sheet("Us").captain == "Pike"


def test_an_imported_warband_with_nobody_left_makes_its_first_hire_captain(campaign):
    officers = [man("Old", status="dead")]
    told = campaign.record(do("opening", warband="Us", nation="dutch", gold=99, luck=1, officers=officers))
    assert "Us has nobody left to be its captain." in told.lines
    campaign.record(do("hire", warband="Us", **man("Finn", "novice"), dice={"joining": 1}))
    assert campaign.sheet("Us").captain == "Finn"
