"""Only the fields that are declared to hold an entry's number or an id are renumbered, and all of those."""

import json
import re
from typing import Any, get_args

import pytest
from attrs import fields, frozen, has

from commands.engine.common_fields import Common
from commands.engine.orders import Past
from commands.engine.registry import COMMANDS
from commands.engine.run import PROCEDURES
from commands.merging.renumbering import Renumbering
from ledger.events import DECLARED
from ledger.references import Holds, OfficerId, declared
from ledger.storage.codec import converter
from tests.support import do

PLAIN = set(
    """
    advances advances_owed against amount away away_for blades bonus built_in called candidate caught cause
    change checkpoint claim clear count cover detail dice direction distance earned_xp enemies extent
    extra_guns face faces fight figures forget format free_work further gain games given gold gun_price guns
    hour inches key keys kind lasting left_unloaded listed loaded looks_up lose luck misses model modification
    modifications muskets name need needed next_check note number objective odd_placer offered on override
    penetration players points post price procedure ransom rarity reaction reading readings reason reloading
    remark removed replaces result revision row rule sailors scenario ship_luck shooting shortfall shots sides
    skill skills skills_by_advance spelt spend spent strength table taken target terms text totals turn
    turning_penalty unloaded usual value verdict was xp letter sender halves
    """.split()  # noqa: SIM905
)
"""Fields of these names hold words, or figures of the game. One of any other name needs a type from
`ledger.references` or `commands.engine.fields`, or else a place here."""
PLAIN_HERE = {
    *("Champion.warband", "Champion.player"),  # Names in an earlier season.
    *("CampaignOpened.id", "EarlierSeason.warbands", "Opening.owed"),  # Of other campaigns.
    *("Opening.warband", "Found.warband", "Buy.item", "Find.item"),  # New names.
    *("Common.by", "Answer.given", "Question.state", "Share.player", "Opening.player"),
}
SHIFT = Renumbering({n: n + 1000 for n in range(1, 1000)})


def parts_of(annotation):
    yield annotation
    for each in get_args(annotation):
        yield from parts_of(each)


def undeclared(kinds):
    found, left, seen = set(), list(kinds), set()
    while left:
        seen.add(kind := left.pop())
        for field in fields(kind):
            parts = list(parts_of(field.type))
            left += [each for each in parts if isinstance(each, type) and has(each) and each not in seen]
            bare = any(each in (str, int, Any) or isinstance(each, str) for each in parts)
            if bare and not isinstance(declared(kind).get(field.name), Holds) and field.name not in PLAIN:
                found.add(f"{kind.__name__}.{field.name}")
    return found - PLAIN_HERE


def test_every_field_that_may_hold_a_reference_is_declared():
    facts = [kind for topic, kind in DECLARED.items() if topic != "entry.recorded/1"]
    assert undeclared([*facts, *COMMANDS.values(), *PROCEDURES.values(), Common, Past]) == set()


def test_a_new_field_without_a_type_is_noticed():
    @frozen
    class Duel:
        challenger: OfficerId
        second: str | None
        avenges: int

    assert undeclared([Duel]) == {"Duel.second", "Duel.avenges"}


def test_a_whole_season_keeps_no_id_of_its_old_numbers(tortuga):
    tortuga.record(do("battle", name="Nassau", warbands=["Sea Hounds", "Zeeleeuwen"], out=["Pike", "Joost"]))
    with tortuga._connection.history() as history:
        versions = [SHIFT.version(each) for held in history.story.slots.values() for each in held]
    parts = [(*each.steps, *(event.fact for event in each.events)) for each in versions]
    stored = json.dumps([converter.unstructure(part) for each in parts for part in each])
    entries = [int(n) for n in re.findall(r"\b[a-z]:?(\d+)\.\d+", stored)]
    assert len(entries) > 100
    assert min(entries) > 1000


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        (do("answer", question="7-treasurer-injury-w1.1-2"), {"question": "1007-treasurer-injury-w1001.1-2"}),
        (
            do("answer", question="7-x-campaign", captor="w:2.1"),
            {"question": "1007-x-campaign", "captor": "w:1002.1"},
        ),
        (do("xp", officer="Tom@w:3.1", as_of="place:4"), {"officer": "Tom@w:1003.1", "as_of": "place:1004"}),
        (do("loot", gold=5, as_of="before:b:4.1"), {"as_of": "before:b:1004.1"}),
        (do("loot", gold=5, as_of="turn:4", note="o:4.1", key="o:4.1", by="o:4.1"), {}),
        (do("battle", scenario="o:4.1", winner=["w:1.1"]), {"winner": ["w:1001.1"]}),
        (do("appoint", officer="4-day-campaign", post="4-gun-o4.1"), {}),
        (do("remember", figures=[{"items.o:4.1.price": 4, "entry": 4}]), {}),
        (
            do("request", commands=[do("adjust", warband="w:1.1", makes_up_for=4, gold=4, as_of="#4")]),
            {"commands": [do("adjust", warband="w:1001.1", makes_up_for=1004, gold=4, as_of="1004")]},
        ),
        (
            do("correct", entry=4, also=[{"entry": 5, "with": [{"do": "prize", "from": "w:2.1"}]}]),
            {"entry": 1004, "also": [{"entry": 1005, "with": [{"do": "prize", "from": "w:1002.1"}]}]},
        ),
    ],
)
def test_a_command_changes_only_in_its_references(theirs, ours):
    assert SHIFT.command(theirs) == theirs | ours


def test_a_scenario_that_reads_like_a_question_keeps_its_name(club, home):
    home.record(do("battle", name="Cove", warbands=["Us", "Them"], scenario="4-day-campaign"))
    club.apply([do("loot", warband="Dutch", gold=gold) for gold in (1, 2)])
    club.merge(home.path)
    assert club.log()[5].commands[0]["scenario"] == "4-day-campaign"
    assert "4-day-campaign" in " ".join(club.log()[5].lines)
