"""House prices, floors and their mark. Every figure here is made up."""

import json
import shutil

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from exports.as_json import to_json
from keelbook import Campaign, Refused
from ledger.model.vocabulary import Characteristic
from projections.book.keys import PATTERNS
from tests.commands.inputs.test_book_file import every_figure
from tests.commands.scenes import hire, muster
from tests.keelbook.running import complaint, printed
from tests.support import do, found, man, officer, refusal
from tests.test_frozen import FILES, decided_otherwise

MARK = "The price is the club's own: a house rule."
HOUSE = {
    "hire.price": {"novice": 25, "skilled": 45, "veteran": 70},
    "items.rapier.price": 8,
    "floors": {"fight": 2, "shooting": 5, "reaction": 5},
    "injury.1.outcome": "capture",
    "injury.2": {"outcome": "table", "table": {"1": {"outcome": "death"}}},
    "injury.4": {"outcome": "lasting", "lasting": "Limp", "lowers": "reaction"},
}


def remember(figures):
    return do("remember", figures=figures)


def last_payment(campaign):
    line = campaign.why("Us", "gold").lines[-1]
    return -line.change, line.source, MARK in line.grounds


def test_a_house_price_holds_for_later_hires_only(campaign):
    muster(campaign)
    campaign.apply([hire("Early", dice={"joining": 1}), remember({"hire.price.novice": 25})])
    assert last_payment(campaign) == (20, "supplement", False)
    assert MARK in campaign.record(hire(dice={"joining": 1})).lines
    assert last_payment(campaign) == (25, "house", True)


@pytest.mark.parametrize(("book", "price"), [({}, 70), ({"founding.price.veteran": 0}, 0)])
def test_a_founder_costs_the_house_price_unless_founding_has_its_own(campaign, book, price):
    campaign.apply([remember({"hire.price.veteran": 70} | book), found("Us", "dutch", man("Cap"))])
    assert campaign.sheet("Us").gold == 1000 - price


def test_a_candidate_shows_the_price_that_he_will_cost(campaign):
    muster(campaign)
    tables = {"generator.rank.1": "novice", "generator.combat": {"1": "melee", "2": "pistols"}}
    dice = {"rank": 1, "pattern": 1, "primary": 1, "secondary": 2}
    campaign.apply([remember(tables | {"hire.price.novice": 25}), do("candidate", warband="Us", dice=dice)])
    assert [each.price for each in campaign.candidates("Us").candidates] == [25]


@pytest.mark.parametrize(
    ("key", "item"), [("rapier", "Рапира"), ("Рапира", "rapier"), ("Superior rapier",) * 2]
)
def test_a_rapier_costs_what_the_book_says_in_either_language(campaign, key, item):
    muster(campaign)
    told = campaign.record(remember({f"items.{key}.price": 8, f"items.{key}.rarity": "common"}))
    assert all(line.startswith("House rule: ") for line in told.lines)
    campaign.record(do("buy", warband="Us", item=item))
    assert last_payment(campaign) == (8, "house", True)


def test_the_supplements_own_price_in_the_book_is_no_house_rule(campaign):
    campaign.record(remember({"items.rapier.price": 6, "hire.price.novice": 20, "items.axe.price": 3}))
    assert campaign.rules().house_rules == ()


def test_the_rules_list_every_key_that_is_the_clubs_own(campaign):
    counting = {f"injury.{row}.outcome": "lasting" for row in ("1", "2.table.1")} | {
        "injury.2.outcome": "table"
    }
    campaign.record(remember(every_figure() | counting))
    listed = [key for rule in json.loads(to_json(campaign.rules()))["house_rules"] for key in rule["figures"]]
    assert [each.key for each in PATTERNS if each.house and not any(map(each.path_of, listed))] == []


def test_the_terminal_shows_the_house_rules_alone_when_asked(campaign):
    campaign.record(remember(HOUSE))
    shown = " ".join(printed("rules house", campaign.path).split())
    assert "A rapier costs 8, not 6." in shown
    assert "Result 4: lasting injury, Limp (Reaction -1)." in shown
    assert "R6" not in shown


@pytest.mark.parametrize(
    ("toml", "cause"),
    [
        ("[injury]\n3.outcome = 'lasting'", "injury.3.lasting: "),
        ("[injury]\n3.lowers = 'fight'", "injury.3.lasting: "),
        ("[injury]\n3.outcome = 'deaht'", "injury.3.outcome: "),
        ("[injury]\n3.table.1.outcome = 'table'", "injury.3.table.1.outcome: "),
        ("[injury]\n3.table.7.outcome = 'death'", "injury.3.table.7.outcome"),
        ("[floors]\nfight = 5\n[caps]\nfight = 4", "floors.fight: "),
        ("[floors]\nshooting = 2\n[caps]\nshooting = 3", "floors.shooting: "),
        ("[hire]\nprice.novice = -1", "hire.price.novice: "),
    ],
)
def test_a_bad_house_rule_is_refused_with_its_key(campaign, toml, cause):
    assert cause in complaint("book --load -", campaign.path, stdin=f"[luck]\ncap = 9\n{toml}")
    assert campaign.log() == []


@pytest.mark.parametrize(
    ("figures", "said"),
    [
        ({"injury.1.misses": 2}, "Result 1 means death, so this will not count"),
        ({"injury.3.table.1.outcome": "death"}, "until result 3 leads to a further table"),
    ],
)
def test_a_figure_that_cannot_count_gets_a_remark(campaign, figures, said):
    assert said in " ".join(campaign.record(remember(figures)).lines)


def scar(name, lowers="fight"):
    return do("scar", officer="Cap", lasting=name, lowers=lowers)


def test_an_injury_at_the_floor_lowers_nothing_and_its_cure_gives_nothing(campaign):
    muster(campaign)
    told = campaign.apply([remember({"floors.fight": 3}), scar("Arm"), scar("Hand")])[-1]
    assert "Fight stays as it is, at the club's own floor: a house rule." in told.lines
    campaign.record(do("cure", officer="Cap", lasting="Hand"))
    assert officer(campaign, "Cap").fight == 3
    campaign.record(do("cure", officer="Cap", lasting="Arm"))
    assert officer(campaign, "Cap").fight == 4


def test_no_waiver_improves_a_target_past_1(campaign):
    muster(campaign)
    better = do("advance", officer="Cap", characteristic="shooting", dice={"advance": 1}, override="a gift")
    campaign.apply([better, better])
    assert isinstance(refusal(campaign, better), Refused)


def test_an_opening_without_scores_keeps_its_injuries_within_bounds(campaign):
    hurt = man(
        "Cap", "novice", "pistols", "speed", captain=True, injuries=[{"name": "Cut", "lowers": "fight"}] * 3
    )
    campaign.record(do("opening", warband="Us", nation="dutch", gold=0, luck=0, officers=[hurt]))
    assert officer(campaign, "Cap").fight == 0


BOUNDS = {
    "floors": {"fight": 2, "shooting": 5, "reaction": 4},
    "caps": {"fight": 5, "shooting": 2, "reaction": 2},
}
EVENTS = st.lists(
    st.tuples(st.sampled_from(["scar", "advance", "cure"]), st.integers(0, 5)), min_size=12, max_size=30
)


@settings(max_examples=15, suppress_health_check=list(HealthCheck))
@given(bounded=st.booleans(), events=EVENTS, first_scars=st.integers(0, 6))
def test_a_characteristic_stays_within_bounds_and_the_sheet_imports(
    tmp_path_factory, bounded, events, first_scars
):
    folder, kinds = tmp_path_factory.mktemp("bounds"), list(Characteristic)
    allowed = (
        [range(2, 6), range(2, 6), range(2, 5)] if bounded else [range(100), range(1, 100), range(1, 100)]
    )
    with Campaign.create(folder / "a.keelbook", [found("Us", "dutch", man("Cap"))]) as campaign:
        campaign.record(remember(BOUNDS if bounded else {"luck.cap": 9}))
        for n, (what, pick) in enumerate([("scar", 0)] * first_scars + events):
            injuries = officer(campaign, "Cap").injuries
            if what == "scar":
                campaign.record(scar(f"Cut no. {n} deep", kinds[pick % 3]))
            elif what == "cure" and injuries:
                campaign.record(do("cure", officer="Cap", lasting=injuries[pick % len(injuries)].name))
            elif not campaign.owed():
                campaign.record(do("advance", officer="Cap", dice={"advance": 1}, override="earned on paper"))
                for asked in (each for each in campaign.owed() if each.need == "characteristic"):
                    campaign.record(do("answer", question=asked.id, characteristic=asked.options[0]))
            now = officer(campaign, "Cap")
            assert all(getattr(now, kind) in within for kind, within in zip(kinds, allowed, strict=True))
        printed(f"sheet Us --format csv -o '{folder / 'us.csv'}'", campaign.path)
    with Campaign.create(folder / "b.keelbook", [remember(BOUNDS)]) as second:
        printed(f"import '{folder / 'us.csv'}'", second.path)
        assert (officer(second, "Cap").profile, officer(second, "Cap").injuries) == (
            now.profile,
            now.injuries,
        )


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_a_frozen_campaign_is_corrected_from_its_first_entry_after_house_figures(path, tmp_path):
    with Campaign(shutil.copy(path, tmp_path)) as campaign:
        campaign.record(remember(HOUSE | {"caps.shooting": 2}))
        assert decided_otherwise(campaign) == []
