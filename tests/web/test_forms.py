"""What every form shares, tried on the plain ones."""

from keelbook import Campaign
from tests.support import do

LOOT = {"warband": "Sea Hounds", "gold": "7"}


def gold(room):
    return room.campaign.sheet("Sea Hounds").gold


def test_a_form_records_as_the_links_author_and_shows_the_entry(room):
    page = room.player("Sea Hounds", "Оля").open("/do/loot").send("command", LOOT, by="Somebody else")
    assert "Sea Hounds receives 7 gold (200 -> 207)" in page.text
    assert room.campaign.log()[-1].by == "Оля"


def test_a_resent_form_records_once_and_shows_its_first_result(room):
    form = room.referee().open("/do/loot")
    form.send("command", LOOT)
    again = form.send("command", LOOT)
    assert ("already recorded" in again.text, "receives 7 gold" in again.text, gold(room)) == (
        True,
        True,
        207,
    )


def test_a_stale_form_is_explained_keeps_what_was_typed_and_may_be_sent_again(room):
    form = room.referee().open("/do/loot")
    with Campaign(room.campaign.path) as command_line:
        command_line.record(do("loot", warband="Sea Hounds", gold=100))
    stale = form.send("command", LOOT)
    assert (stale.status, "receives 100 gold" in stale.text, gold(room)) == (409, True, 300)
    stale.send("command")
    assert gold(room) == 307


def test_a_refusal_offers_record_anyway_to_the_referee_alone(room):
    spree = {"warband": "Sea Hounds", "gold": "-500", "reason": "rum"}
    assert "Record anyway" not in room.player("Sea Hounds").open("/do/adjust").send("command", spree).text
    refused = room.referee().open("/do/adjust").send("command", spree)
    assert (refused.status, "Record anyway" in refused.text, gold(room)) == (422, True, 200)
    refused.send("command", {"extra.1.override": "played on"})
    assert (gold(room), room.campaign.log()[-1].irregular) == (-300, True)


def test_a_figure_of_the_book_is_asked_where_it_is_needed_and_remembered(room):
    phone, sailors = room.player("Sea Hounds"), {"warband": "Sea Hounds", "change": "2"}
    asked = phone.open("/do/sailors").send("command", sailors)
    asked.send("command", {"extra.1.price": "5", "extra.1.remember": "yes"})
    phone.open("/do/sailors").send("command", sailors)
    assert gold(room) == 180


def test_a_roll_at_the_table_is_news_to_both_sides_and_to_nobody_else(tortuga):
    seen = tortuga.checkpoint()
    tortuga.record(do("wind", battle="Tortuga", direction="s", strength=3, dice={"opening": 2}))
    assert [len(tortuga.news(seen, [name])) for name in tortuga.warbands()] == [1, 0, 0, 1]
