import pytest

from tests.commands.scenes import answer, capture, fight, injury, muster, needs, unused
from tests.support import do, man, officer, refusal


@pytest.fixture
def crew(campaign):
    muster(campaign, man("Mate"), man("Doc", ability="surgeon"), man("Eel", ability="dodger"))
    return campaign


def test_the_surgeon_saves_on_a_5_and_not_on_a_4(crew):
    crew.apply([fight("Cap", "Mate"), injury("Cap", 1, 5), injury("Mate", 1, 4)])
    assert needs(crew) == [("Cap", "misses")]
    crew.record(answer(crew, misses=2))
    assert (officer(crew, "Cap").status, officer(crew, "Cap").misses) == ("wounded", 2)
    assert (officer(crew, "Mate").status, crew.sheet("Us").captain) == ("dead", "Cap")


@pytest.mark.parametrize(
    ("surgeon", "dodger", "status"), [(4, 5, "fit"), (5, 4, "wounded"), (4, 4, "dead"), (5, 5, "fit")]
)
def test_surgeon_and_dodger_each_roll_once(crew, surgeon, dodger, status):
    crew.apply([fight("Eel"), injury("Eel", 1, surgeon, dodger, misses=1)])
    assert (officer(crew, "Eel").status, needs(crew)) == (status, [])


@pytest.mark.parametrize(
    ("outcome", "status", "spare"),
    [("wounded", "wounded", [("dodger", "not-grave")]), ("serious", "fit", [])],
)
def test_the_surgeon_goes_first_and_the_dodger_waits_for_the_book(crew, outcome, status, spare):
    receipt = crew.apply([fight("Eel"), injury("Eel", 2, 5, 6)])[-1]
    assert "result 3" in receipt.owed[0].prompt
    assert any("the Surgeon first" in line for line in receipt.lines)
    assert unused(crew.record(answer(crew, outcome=outcome, misses=1))) == spare
    assert officer(crew, "Eel").status == status


@pytest.mark.parametrize(
    ("before", "why"),
    [
        ([fight("Mate", "Doc")], "holder-out"),
        ([fight("Mate", benched=["Doc"])], "holder-away"),
        ([capture("Doc"), fight("Mate")], "holder-captive"),
        ([fight("Mate"), capture("Mate")], "patient-captive"),
    ],
)
def test_a_surgeon_who_cannot_treat_leaves_his_die_unused(crew, before, why):
    assert unused(crew.apply([*before, injury("Mate", 1, 6)])[-1]) == [("surgeon", why)]
    assert officer(crew, "Mate").status == "dead"


def test_the_surgeon_does_not_raise_the_top_result(crew):
    """Reading A4."""
    receipt = crew.apply([fight("Mate"), injury("Mate", 6, 6, outcome="recovered")])[-1]
    assert unused(receipt) == [("surgeon", "top-result")]


def test_an_enemy_gets_neither_surgeon_nor_dodger(crew):
    receipt = crew.apply([fight("Thug"), injury("Thug", 1, 6, 6)])[-1]
    assert unused(receipt) == [("surgeon", "no-holder"), ("dodger", "no-holder")]


def test_only_a_man_who_went_out_rolls_and_only_once(crew):
    crew.apply([fight("Thug"), injury("Thug", 2, misses=1)])
    assert [refusal(crew, injury(name, 1)).rule for name in ("Thug", "Foe")] == ["injury", "injury"]


@pytest.mark.parametrize(
    "command",
    [
        capture("Thug", "Us"),
        do("release", officer="Thug"),
        do("succeed", officer="Thug"),
        do("xp", officer="Thug", gain=1, override="agreed"),
        fight("Thug", name="Bay"),
    ],
    ids=lambda command: command["do"],
)
def test_the_dead_do_not_count_and_are_no_refund(crew, command):
    crew.apply([fight("Thug"), injury("Thug", 1)])
    assert "Thug died in entry 4" in str(refusal(crew, command))
    assert crew.sheet("Them").gold == 880


def test_a_cure_stands_if_the_surgeon_is_captured_before_the_wound_is_looked_up(crew):
    crew.apply([fight("Cap"), injury("Cap", 1, 5), do("turn"), capture("Doc")])
    crew.record(answer(crew, misses=1))
    assert officer(crew, "Cap").status == "wounded"


@pytest.mark.parametrize("book", [{}, {"misses": 1}])
def test_a_treated_man_cannot_then_be_captured_in_the_same_battle(crew, book):
    crew.apply([fight("Cap"), injury("Cap", 1, 5, **book)])
    assert "treated Cap in entry 4" in str(refusal(crew, capture("Cap")))


@pytest.mark.parametrize("later", [capture("Doc"), do("dismiss", officer="Doc")], ids=["captured", "gone"])
def test_an_owed_surgeons_die_stands_whatever_befalls_him_in_a_later_turn(crew, later):
    crew.apply([fight("Cap"), injury("Cap", 1), do("turn"), later])
    crew.record(answer(crew, dice={"surgeon": 5}, misses=1))
    assert officer(crew, "Cap").status == "wounded"


def test_dice_answered_one_by_one_are_restated_under_the_other_order(crew):
    """Reading A1."""
    crew.apply([fight("Eel"), injury("Eel", 2)])
    for die in ({"surgeon": 4}, {"dodger": 5}):
        crew.record(answer(crew, dice=die))
    crew.record(do("ruling", id="injury-order", reading="dodger-first", since=1, reason="agreed"))
    assert (officer(crew, "Eel").status, needs(crew)) == ("fit", [])
    assert [(die.purpose, die.unused) for die in crew.card(6).entry.dice][-1] == ("surgeon", "recovered")
