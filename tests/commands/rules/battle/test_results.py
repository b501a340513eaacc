import pytest

from commands.engine.fields import LONGEST_NAME
from tests.commands.scenes import fight, muster
from tests.support import do, found, man, refusal

WE_YIELD = {"by": "Us", "to": "Them"}


@pytest.fixture(autouse=True)
def warbands(campaign):
    muster(campaign, man("Mate"))
    campaign.record(found("Third", "dutch", man("Piet")))


def told(receipt):
    return " ".join(receipt.lines)


def results(campaign):
    battle = campaign.account(campaign.battles()[-1].id).battle
    return [battle.result_of(side) for side in battle.warbands]


def solo(*out, **more):
    return do("battle", name="Fort", warbands=["Us"], solo=True, out=list(out), **more)


def test_a_draw_is_told_and_is_a_figure_to_confirm(campaign):
    assert "The game is drawn." in told(campaign.record(fight(draw=True)))
    assert results(campaign) == ["drawn", "drawn"]
    campaign.record(do("confirm", battle="Reef", warband="Us"))
    campaign.record(do("correct", entry=4, with_=[fight(winner="Them")], reason="misread"))
    (lapsed,) = campaign.battles()[0].confirmations
    assert (lapsed.gone, lapsed.come) == (("Reef: a draw",), ("Them: victory",))


def test_an_open_battle_is_drawn_by_its_result(campaign):
    assert "no outcome yet" in str(refusal(campaign, fight(open=True, draw=True)))
    campaign.apply([fight(open=True), do("result", battle="Reef", draw=True)])
    assert results(campaign) == ["drawn", "drawn"]


@pytest.mark.parametrize(
    ("more", "why"), [({"winner": "Us"}, "no winner"), ({"surrender": WE_YIELD}, "only one side")]
)
def test_a_draw_goes_with_neither_a_winner_nor_the_only_rivals_surrender(campaign, more, why):
    assert why in str(refusal(campaign, fight(draw=True, **more)))


def test_two_of_three_may_draw_when_the_third_has_surrendered(campaign):
    campaign.record(fight(draw=True, surrender=WE_YIELD) | {"warbands": ["Us", "Them", "Third"]})
    assert results(campaign) == ["lost", "drawn", "drawn"]


def test_a_battle_without_a_result_is_nobodys_loss(campaign):
    campaign.record(fight())
    assert results(campaign) == [None, None]


def test_the_side_that_accepts_a_surrender_wins_unless_another_is_named(campaign):
    receipt = told(campaign.record(fight(surrender=WE_YIELD)))
    assert "Victory goes to: Them." in receipt
    assert "Warning" not in receipt
    assert results(campaign) == ["lost", "won"]


def test_a_win_by_surrender_adds_no_figure_so_that_an_older_confirmation_stands(campaign):
    campaign.record(fight(surrender=WE_YIELD | {"compensated": True}))
    assert [line.kind for line in campaign.battles()[0].figures] == ["surrendered"]


def test_a_side_that_accepts_one_surrender_and_then_gives_its_own_does_not_win(campaign):
    both = [WE_YIELD, {"by": "Them", "to": "Third"}]
    campaign.record(fight(surrender=both) | {"warbands": ["Us", "Them", "Third"]})
    assert results(campaign) == ["lost", "lost", "won"]


@pytest.mark.parametrize(
    "commands",
    [
        [fight(surrender=WE_YIELD, winner="Us")],
        [fight(surrender=WE_YIELD, winner="Us", as_of=2)],
        [fight(winner="Us"), do("side", battle="Reef", surrender=WE_YIELD)],
        [fight(surrender=WE_YIELD), do("side", battle="Reef", winner="Us")],
    ],
)
def test_a_side_that_surrenders_and_wins_gets_a_warning(campaign, commands):
    assert "Us both surrenders and wins" in told(campaign.apply(commands)[-1])
    assert results(campaign) == ["won", "lost"]


def test_a_second_half_may_add_a_draw_and_repeat_it(campaign):
    campaign.apply([fight(), do("side", battle="Reef", draw=True), do("side", battle="Reef", draw=True)])
    assert [line.text for line in campaign.battles()[0].figures] == ["Reef: a draw"]


@pytest.mark.parametrize(
    ("first", "second", "why"),
    [
        (fight(draw=True), {"winner": "Us"}, "recorded as a draw"),
        (fight(draw=True), {"surrender": WE_YIELD}, "only one side"),
        (fight(winner="Us"), {"draw": True}, "recorded for Us"),
        (fight(surrender=WE_YIELD), {"draw": True}, "only one side"),
        (solo(), {"winner": "Us"}, "recorded for the soldiers"),
    ],
)
def test_a_second_half_cannot_overturn_a_result(campaign, first, second, why):
    campaign.record(first)
    assert why in str(refusal(campaign, do("side", battle=first["name"], **second)))


@pytest.mark.parametrize(
    ("more", "result", "said"),
    [
        ({"winner": "Us"}, "won", "goes to: Us"),
        ({"draw": True}, "drawn", "drawn"),
        ({}, "lost", "soldiers win"),
    ],
)
def test_a_solo_game_is_won_drawn_or_lost(campaign, more, result, said):
    assert said in told(campaign.record(solo(**more)))
    assert results(campaign) == [result]


def test_a_solo_game_has_exactly_one_warband(campaign):
    assert "one warband" in str(refusal(campaign, fight(solo=True)))
    assert "two to six" in str(refusal(campaign, solo() | {"solo": False}))


@pytest.mark.parametrize(
    ("taken", "typed", "free"),
    [
        (["Reef"], "reef", "reef (2)"),
        (["Reef", "Reef (2)"], "Reef", "Reef (3)"),
        (["Reef", "Reef (2)"], "Reef (2)", "Reef (3)"),
        (["R" * LONGEST_NAME], "R" * LONGEST_NAME, "R" * (LONGEST_NAME - 5) + " (2)"),
    ],
)
def test_a_name_that_is_taken_gets_a_numbered_one_offered(campaign, taken, typed, free):
    campaign.apply([fight(name=name) for name in taken])
    assert refusal(campaign, fight(name=typed)).free == free
    campaign.record(fight(name=free))
