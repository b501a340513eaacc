"""The club's book: writing in it, and what the rules take from it. Every figure here is made up."""

import pytest

from tests.support import do, figures, found, man, officer, refusal

FIGHT = do("battle", name="Cove", warbands=["Rats", "Gulls"], out=["Ash", "Birch"])


@pytest.fixture
def club(campaign):
    rats = found("Rats", "dutch", man("Cap"), man("Ash"), man("Birch"))
    campaign.apply([rats, found("Gulls", "english", man("Hale"))])
    return campaign


def bare_founding(name):
    return do("found", warband=name, nation="french", officers=[man(f"Captain of {name}")])


def test_a_new_book_is_blank(campaign):
    book = campaign.book()
    assert book.figures == {}
    assert {"founding.gold", "skills.navigator.6", "injury.3.outcome"} <= set(book.blank)


@pytest.mark.parametrize(
    ("given", "stored"),
    [
        ({"founding": {"price": {"Ветеран": 7}}}, {"founding.price.veteran": 7}),
        ({"Skills.Ближний бой": {"2": "Финт"}}, {"skills.melee.2": "Финт"}),
        ({"injury.4.outcome": "Серьезная рана"}, {"injury.4.outcome": "serious"}),
        ({"items": {"St.  Elmo's Ёж": {"rarity": 5}}}, {"items.st. elmo's еж.rarity": "5+"}),
        ({"items.Superior Rapier.resale": 0}, {"items.superior-rapier.resale": 0}),
        ("xp.thresholds = 5, 9 14", {"xp.thresholds": [5, 9, 14]}),
        (
            ["caps.shooting=2+", "loot.before_injuries=нет"],
            {"caps.shooting": 2, "loot.before_injuries": False},
        ),
        (["ships.a=b.rarity=Д3 − 1", "scenarios.1=1=2"], {"ships.a=b.rarity": "d3-1", "scenarios.1": "1=2"}),
    ],
)
def test_a_figure_is_stored_one_way_however_it_is_typed(campaign, given, stored):
    campaign.record(do("remember", figures=given))
    assert campaign.book().figures == stored


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"figures": {"founding.glod": 1}}, "Did you mean “founding.gold”?"),
        ({"figures": {"items.axe.prise": 1}}, "Did you mean “items.axe.price”?"),
        ({"figures": {"injury.7.outcome": "recovered"}}, "no key “injury.7.outcome”"),
        ({"figures": {"items. .price": 1}}, "must not be empty"),
        ({"figures": {"founding.gold": True}}, "founding.gold: It must be a whole number"),
        ({"figures": {"founding.gold": None}}, "not null"),
        ({"figures": {"caps.reaction": 7}}, "caps.reaction: It must be from 1 to 6"),
        ({"figures": {"xp.thresholds": [5, 5]}}, "each larger than the one before"),
        ({"figures": {"generator.rank.1": "vetran"}}, "Did you mean “veteran”?"),
        ({"figures": {"ships.sloop.rarity": "7+"}}, "is not one of: common"),
        ({"figures": {"luck.cap": 1, "Luck": {"cap": 2}}}, "given twice"),
        ({"figures": "luck.cap"}, "Write it as founding.gold=300"),
        ({"figures": 3}, "an object in braces"),
        ({"figures": "luck.cap=1", "forget": "luck.cap"}, "both given and forgotten"),
        ({"forget": ["luck.cop"]}, "Did you mean “luck.cap”?"),
        ({}, "“figures” is missing"),
    ],
)
def test_a_bad_figure_is_refused_with_its_key(campaign, fields, cause):
    assert cause in str(refusal(campaign, do("remember", **fields)))


def test_only_what_changes_is_recorded(campaign):
    campaign.record(do("remember", figures={"luck.cap": 9, "luck.ship": 2, "xp.thresholds": [3, 7]}))
    again = do(
        "remember", figures={"xp.thresholds": [3, 7], "luck.ship": 0}, forget=["luck.cap", "luck.swap"]
    )
    assert campaign.record(again).lines == (
        "Written in the club's book: The captor's Luck for freeing a ship = 0.",
        "Struck from the club's book: The most Luck that a warband can hold.",
    )
    assert campaign.book().figures == {"xp.thresholds": [3, 7], "luck.ship": 0}


def test_a_founding_is_remembered_for_the_next(campaign):
    campaign.apply(
        [found("Rats", "dutch", man("Cap"), gold=200, luck=2, remember=True), bare_founding("Eels")]
    )
    assert (campaign.sheet("Eels").gold, campaign.sheet("Eels").luck) == (140, 2)


def test_a_figure_given_in_an_entry_holds_for_that_entry_alone(campaign):
    campaign.record(do("remember", figures={"founding": {"gold": 200, "luck": 2}}))
    campaign.apply([bare_founding("Rats") | {"gold": 500}, bare_founding("Eels")])
    assert [campaign.sheet(name).gold for name in ("Rats", "Eels")] == [440, 140]


@pytest.mark.parametrize(("remember", "misses", "owed"), [(True, 2, 0), (False, 0, 1)])
def test_an_injury_result_is_asked_for_until_it_is_remembered(club, remember, misses, owed):
    first = do("injury", officer="Ash", dice={"injury": 4}, outcome="wounded", misses=2, remember=remember)
    club.apply([FIGHT, first, do("injury", officer="Birch", dice={"injury": 4})])
    assert (officer(club, "Birch").misses, len(club.owed())) == (misses, owed)


def test_a_release_award_is_remembered_for_the_next(club):
    club.apply([FIGHT, *(do("capture", officer=name, captor="Gulls") for name in ("Ash", "Birch"))])
    club.record(do("release", officer="Ash", gear="returned", luck=2, remember=True))
    club.record(do("release", officer="Birch", gear="returned"))
    assert club.sheet("Gulls").luck == 3 + 2 + 2


def test_the_past_is_not_repriced_even_by_a_later_correction(campaign):
    book = do("remember", figures={"founding": {"gold": 200, "luck": 2, "price": {"veteran": 50}}})
    campaign.apply([found("Gulls", "english", man("Hale")), do("xp", officer="Hale", gain=1), book])
    campaign.record(bare_founding("Rats"))
    before = figures(campaign.sheet("Rats"))
    campaign.record(do("remember", figures={"founding.gold": 900, "founding.price.veteran": 5}))
    campaign.record(do("correct", entry=2, with_=[do("xp", officer="Hale", gain=2)], reason="miscounted"))
    assert figures(campaign.sheet("Rats", 4)) == before
    campaign.apply([do("xp", officer="Captain of Rats", gain=3), bare_founding("Eels")])
    assert [campaign.sheet(name).gold for name in ("Rats", "Eels")] == [150, 895]


def test_correcting_a_mistyped_figure_restates_the_entries_that_used_it(campaign):
    campaign.apply([do("remember", figures=["founding.gold=2000", "founding.luck=2"]), bare_founding("Rats")])
    right = do("remember", figures=["founding.gold=200", "founding.luck=2"])
    campaign.record(do("correct", entry=1, with_=[right], reason="a zero too many"))
    assert campaign.sheet("Rats").gold == 140
