"""No form fails, or records a value that it did not show. KEELBOOK_WALKS=50 takes more walks."""

import os

import pytest

from tests.support import do, found, man
from tests.web.walk import Walk

PLAIN = ("loot", "sailors", "buy", "adjust", "found", "luck")


@pytest.fixture
def small_room(empty_room):
    """A prisoner, a wound and rolls owed, in few enough entries to be quick."""
    empty_room.campaign.apply(
        [
            found("Gulls", "dutch", man("Hale", ability="treasurer"), man("Reed", "novice")),
            found("Larks", "english", man("Joost"), man("Kees", "novice")),
            do("battle", name="Nassau", warbands=["Gulls", "Larks"], out=["Reed", "Kees"]),
            do("capture", officer="Kees", captor="Gulls"),
            do("injury", officer="Kees", dice={"injury": 6}, outcome="recovered"),
            do("loot", warband="Gulls", gold=60),
            do("find", warband="Gulls", item="Rope", count=2),
        ]
    )
    return empty_room


def pages_with_forms(room):
    values = {"n": 6, "warband": room.id("Gulls"), "ruling_id": "spending-luck", "reading_id": "doubled"}
    addresses = room.app.url_map.bind("localhost")
    return [
        addresses.build(rule.endpoint, {name: values[name] for name in rule.arguments})
        for rule in room.app.url_map.iter_rules()
        if {"GET", "POST"} <= rule.methods
        and rule.arguments <= values.keys()
        and not rule.endpoint.startswith(("links.", "safekeeping.", "basics."))
    ] + [f"/do/{verb}" for verb in PLAIN]


@pytest.mark.parametrize("seed", range(int(os.environ.get("KEELBOOK_WALKS", "3"))))
def test_a_walk_meets_no_fault_and_records_only_what_was_shown(small_room, seed):
    room = small_room
    phones = [room.referee(), room.referee(), room.player("Gulls", "Ann"), room.player(name="Newcomer")]
    walk = Walk(room, phones, sorted(pages_with_forms(room)), seed)
    for _round in range(10):
        walk.take(10)
        if walk.recorded >= 6:
            break
    assert walk.recorded >= 6
