"""Gold and Luck for all, the champions that a season remembers, and its preview."""

import pytest

from keelbook import InvalidInput, render
from tests.commands.seasons.test_carrying import begin, club  # noqa: F401
from tests.support import do

# ruff: noqa: F811


def purses(campaign):
    return [(sheet.gold, sheet.luck) for sheet in campaign.sheets()]


@pytest.mark.parametrize("level", [{"gold": 70}, {"luck": 0}, {"gold": 0, "luck": 9}])
def test_a_figure_takes_the_place_of_each_warbands_own_even_with_a_debt_or_an_aristocrat(club, begin, level):
    club.record(do("adjust", warband="Larks", gold=-5000, reason="cards", override="on credit"))
    before = purses(club)
    new, _said = begin(club, **level)
    assert purses(new) == [(level.get("gold", gold), level.get("luck", luck)) for gold, luck in before]
    assert purses(club) == before
    planned = club.next_season(dry_run=True, **level).warbands
    assert [(each.gold, each.luck) for each in planned] == purses(new)
    assert [(each.own_gold, each.own_luck) for each in planned] == before


@pytest.mark.parametrize(
    "level", [{"gold": -1}, {"luck": -1}, {"luck": 5}, {"gold": "many"}, {"gold": 1.5}, {"gold": 10**30}]
)
def test_a_figure_that_cannot_be_is_refused_and_makes_no_file(club, tmp_path, level):
    club.record(do("remember", figures={"luck.cap": 4}))
    with pytest.raises(InvalidInput) as refused:
        club.next_season(tmp_path / "next.keelbook", **level)
    assert (refused.value.path, (tmp_path / "next.keelbook").exists()) == (tuple(level), False)
    assert club.next_season(dry_run=True, luck=4).warbands[0].luck == 4


def test_the_preview_shows_all_that_goes_on(club):
    club.apply(
        [
            do("remember", figures={"luck.cap": 4}),
            do("ruling", id="luck-floor", reading="debt", reason="agreed"),
            do("find", warband="Gulls", item="Rope"),
            do("battle", name="Reef", warbands=["Gulls", "Larks"], out=["Pike", "Joost"]),
            do("injury", officer="Pike", dice={"injury": 3}, outcome="wounded", misses=2),
        ]
    )
    plan = club.next_season(dry_run=True, luck=1)
    gulls, larks = ("\n".join([str(each), *each.details]) for each in plan.warbands)
    for words in ("Luck 3 → 1", "misses 2 games", "Ships: Swift", "Hold: Rope", "Prisoners: Kees", "Pistol"):
        assert words in gulls
    assert ("captive of Gulls" in larks, f"Owed: {club.owed()[0].prompt}" in larks) == (True, True)
    for words in ("who won this season: Gulls.", "goes into debt", "In the book: Luck awards (1)"):
        assert words in "\n".join(plan.carried())
    (alone,) = club.next_season(dry_run=True, warbands=["Gulls"]).warbands
    assert "Kees" not in " ".join(alone.details)


def test_champions_are_remembered_through_later_seasons_as_they_were(club, begin):
    club.apply([do("player", warband="Gulls", name="Ann"), do("title", name="Spring")])
    second, _said = begin(club, name="Summer")
    second.apply(
        [
            do("rename", warband="Gulls", name="Terns"),
            do("battle", warbands=["Terns", "Larks"], name="Bay", winner=["Larks"]),
        ]
    )
    third, _said = begin(second, warbands=["Larks"], name="Autumn")
    fourth, _said = begin(third)
    remembered = [(each.name, list(map(str, each.champions))) for each in fourth.earlier_seasons()]
    assert remembered == [("Autumn", []), ("Summer", ["Larks"]), ("Spring", ["Gulls (Ann)"])]
    assert fourth.earlier_seasons()[-1].champions[0].flag == club.sheet("Gulls").flag
    assert "- Summer: Larks\n- Spring: Gulls (Ann)" in render(fourth.finale(), "md")
    assert fourth.verify().ok
