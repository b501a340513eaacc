import pytest

from tests.commands.scenes import capture, muster
from tests.support import do, man, officer, refusal


@pytest.fixture
def gaol(campaign):
    muster(campaign, man("Mate"), ability="dodger")
    campaign.apply([capture("Cap"), capture("Mate")])
    return campaign


@pytest.mark.parametrize(("face", "status", "captain"), [(5, "fit", "Cap"), (4, "dead", "Mate")])
def test_a_hanged_dodger_comes_home_on_a_5(gaol, face, status, captain):
    gaol.record(do("hang", officer="Cap", dice={"dodger": face}))
    assert (officer(gaol, "Cap").status, gaol.sheet("Us").captain) == (status, captain)
    assert [held.name for held in gaol.sheet("Them").prisoners] == ["Mate"]


@pytest.mark.parametrize(
    ("name", "face", "captor"), [("Cap", 2, None), ("Cap", 3, "Them"), ("Mate", 1, None), ("Mate", 2, "Them")]
)
def test_a_dodger_escapes_on_2_and_others_on_1(gaol, name, face, captor):
    gaol.record(do("escape", officer=name, dice={"escape": face}))
    assert officer(gaol, name).captor == captor


@pytest.mark.parametrize("verb", ["release", "escape", "hang"])
def test_a_free_man_is_no_prisoner(gaol, verb):
    assert "not a captive" in str(refusal(gaol, do(verb, officer="Foe")))


def test_a_captive_is_not_hanged_while_his_escape_die_is_owed(gaol):
    gaol.record(do("escape", officer="Mate"))
    assert refusal(gaol, do("hang", officer="Mate")).rule == "owed"


def test_a_referee_can_settle_a_captive_and_the_log_says_for_whom(gaol):
    gaol.record(do("release", officer="Mate", gear="kept", luck=0, by="Referee"))
    assert gaol.log()[-1].remarks == ["Entered by Referee for Us, Them."]
