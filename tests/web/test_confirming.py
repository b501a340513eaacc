"""Confirming a battle from a player's home, and where an unconfirmed one is listed."""

import pytest

from exports.chat.card import card_as_text
from tests.commands.scenes import fight, muster
from tests.support import do
from tests.web.phones import Room

LOOT = do("loot", warband="Us", gold=30)
MORE_LOOT = do("correct", entry=4, with_=[LOOT | {"gold": 35}], reason="misheard")


@pytest.fixture
def room(campaign, tmp_path):
    """Entry 3 is the battle, and 4 its loot."""
    muster(campaign)
    campaign.apply([fight(winner="Us"), LOOT])
    return Room(campaign, tmp_path)


def confirmed_by(room):
    return room.campaign.battles()[0].confirmed_by


def battle_page(room):
    return f"/b/{room.campaign.battles()[0].id}"


def confirming(room):
    return f"{battle_page(room)}/confirm"


def asked_to_confirm(phone):
    return [each.text for each in phone.open("/").html.select("#to-confirm .name")]


def test_nobody_is_asked_while_his_side_is_empty_or_for_what_he_typed_himself(room):
    us, them = room.player("Us", "Ann"), room.player("Them", "Bob")
    room.campaign.record(do("undo", entry=4))
    room.campaign.apply([fight(name="Cove", by="Ann"), LOOT | {"by": "Ann"}])
    assert (asked_to_confirm(us), asked_to_confirm(them)) == ([], [])
    cove = f"/b/{room.campaign.battles()[1].id}/confirm"
    assert all(phone.open(cove).html.select("details:not([open]) form[id^=confirm]") for phone in (us, them))
    room.campaign.record(do("loot", warband="Them", gold=4, by="Bob"))
    assert (asked_to_confirm(us), asked_to_confirm(them)) == (["Cove"], ["Cove"])


def test_a_correction_by_another_hand_is_put_to_the_player_who_typed_the_battle(room):
    room.campaign.apply([fight(name="Cove", by="Ann"), LOOT | {"by": "Ann"}])
    assert asked_to_confirm(room.player("Us", "Ann")) == ["Reef"]
    room.campaign.record(MORE_LOOT | {"entry": 6, "by": "Referee"})
    assert asked_to_confirm(room.player("Us", "Ann")) == ["Cove", "Reef"]


def test_a_player_sees_the_other_sides_figures_and_confirms_them(room):
    front = room.player("Them").open(confirming(room))
    assert "loot, 30 gold" in front.text
    after = front.send("confirm-3")
    assert (confirmed_by(room), after.html.find(id="to-confirm")) == (("Them",), None)
    assert "Confirmed by Them in #5. Not confirmed by: Us." in room.visitor().open(battle_page(room)).text


@pytest.mark.parametrize("form", ["confirm-3", "dispute-3"])
def test_a_tap_on_figures_that_have_changed_records_nothing_and_shows_the_new_ones(room, form):
    front = room.player("Them").open(confirming(room))
    room.campaign.record(MORE_LOOT)
    again = front.send(form)
    assert (again.status, len(room.campaign.log())) == (409, 5)
    assert again.text.count("figures changed") == 1
    assert again.text.index("figures changed") < again.text.index("loot, 35 gold")
    assert (again.send(form).status, len(room.campaign.log())) == (200, 6)


def test_news_that_leaves_the_figures_alone_does_not_stop_the_tap(room):
    front = room.player("Them").open(confirming(room))
    room.campaign.apply(
        [do("adjust", warband="Them", gold=5, reason="a bet"), do("confirm", battle="Reef", warband="Us")]
    )
    front.send("confirm-3")
    assert confirmed_by(room) == ("Us", "Them")


def test_confirming_and_undoing_it_leave_an_open_form_fresh(room):
    ending, phone = room.referee().open("/turn"), room.player("Them")
    done = phone.open(confirming(room)).send("confirm-3")
    undoing = phone.open(done.html.find("a", string="Undo")["href"])
    undoing.send("undo", action="save")
    assert (confirmed_by(room), ending.send("turn").status) == ((), 200)
    assert [[each.entry for each in room.campaign.log(name, after=4)] for name in ("Us", "Them")] == [
        [],
        [5, 6],
    ]
    assert [each.battle for each in room.campaign.log(after=4)] == ["Reef", "Reef", None]


def test_a_confirmation_is_no_part_of_an_officers_history(room):
    room.campaign.apply([do("xp", officer="Foe", gain=1), do("confirm", battle="Reef", warband="Them")])
    assert room.campaign.log(officer="Foe")[-1].entry == 5


def test_a_second_device_does_not_confirm_twice(room):
    first, second = (room.player("Them").open(confirming(room)) for _device in range(2))
    first.send("confirm-3")
    assert "Not recorded. Confirmed by Them in #5." in second.send("confirm-3").text
    assert len(room.campaign.log()) == 5


def test_a_lapsed_confirmation_comes_back_with_why(room):
    phone = room.player("Them")
    phone.open(confirming(room)).send("confirm-3")
    room.campaign.record(MORE_LOOT)
    card = phone.open(phone.open("/").html.select_one("#to-confirm a")["href"]).text
    assert "Changed in #6. Was: Us: loot, 30 gold. Now: Us: loot, 35 gold." in card


@pytest.mark.parametrize(
    ("typed", "claim"), [("", "I do not agree with the figures of this battle."), ("it was 20", "it was 20")]
)
def test_a_dispute_needs_no_claim(room, typed, claim):
    phone = room.player("Them")
    assert claim in phone.open(confirming(room)).send("dispute-3", claim=typed).text
    assert [each.claim for each in room.campaign.card(3).disputes] == [claim]
    assert [form["id"] for form in phone.open(confirming(room)).html("form")] == ["confirm-3"]


def test_the_referee_confirms_for_a_side_and_its_player_may_add_his_own_word(room):
    after = room.referee().open(battle_page(room)).send("confirm-3", action=room.id("Them"))
    assert "The referee confirmed it for Them in #5." in after.text
    room.player("Them").open(battle_page(room)).send("confirm-3")
    assert [each.by_referee for each in room.campaign.battles()[0].confirmations] == [False]


def test_a_player_cannot_confirm_for_the_other_side(room):
    refused = room.player("Them").open(confirming(room)).send("confirm-3", action=room.id("Us"))
    assert (refused.status, confirmed_by(room)) == (403, ())


def test_older_battles_are_linked(room):
    room.campaign.apply([fight(name="Cove"), LOOT, fight(name="Bar"), LOOT])
    phone = room.player("Us")
    assert asked_to_confirm(phone) == ["Bar", "Cove", "Reef"]
    assert [each.text for each in phone.open("/").html.select("#to-confirm details .name")] == ["Reef"]


def test_an_unconfirmed_battle_is_on_the_card_and_listed_as_the_turn_ends(room):
    campaign = room.campaign
    campaign.apply([do("confirm", battle="Reef", warband=side) for side in ("Us", "Them")])
    assert campaign.record(do("turn"), dry_run=True).unconfirmed == ()
    assert not room.referee().open("/turn").html.find(id="unconfirmed")
    campaign.apply([MORE_LOOT, do("confirm", battle="Reef", warband="Us")])
    assert "Reef Not confirmed by: Them." in room.referee().open("/turn").text
    for text in (card_as_text(campaign.card(4)), room.visitor().open("/entry/3").text):
        assert "The confirmation by Them in #6 has lapsed." in text
    ended, next_one = campaign.apply([do("turn"), do("turn")])
    assert (ended.unconfirmed, next_one.unconfirmed) == (("Reef",), ())
    assert ended.lines[-1].endswith("is not confirmed by: Them.")
