"""No form fails, or records a value that it did not show. KEELBOOK_WALKS=50 takes more walks."""

import os

import pytest
from jinja2 import ChoiceLoader, DictLoader

from tests.support import do, found, man
from tests.web.walk import Unseen, Walk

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


def test_the_walk_notices_an_extra_that_travels_on_hidden(small_room):
    templates = small_room.app.jinja_env
    fields = templates.loader.get_source(templates, "fields.html")[0]
    shown = "{{ extra(it, typed(it.name), problem_at(it.name)) }}"
    assert shown in fields
    hidden = fields.replace(shown, '<input type="hidden" name="{{ it.name }}" value="{{ typed(it.name) }}">')
    templates.loader = ChoiceLoader([DictLoader({"fields.html": hidden}), templates.loader])
    walk = Walk(small_room, [small_room.referee()], [], 0)
    page = walk.phones[0].open("/do/adjust").send("command", warband="Gulls", gold="-9000", reason="rum")
    small_room.campaign.record(do("loot", warband="Gulls", gold=1))
    page = page.send("command", {"extra.1.override": "on credit"})
    with pytest.raises(Unseen, match="on credit"):
        walk.press(page, page.html.find("form", id="command"), {})
