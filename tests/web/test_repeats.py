"""A form that comes again after its reply was lost."""

from keelbook.web import create_app
from keelbook.web.keyring import Keyring
from tests.support import do
from tests.web.test_forms import LOOT, gold


def test_other_values_under_a_recorded_key_are_kept_and_recorded_at_the_next_press(room):
    form = room.referee().open("/do/loot")
    form.send("command", LOOT)
    room.campaign.record(do("loot", warband="Sea Hounds", gold=100))
    told = form.send("command", LOOT | {"gold": "30"})
    assert (told.status, told.fields("command")["gold"], gold(room)) == (409, "30", 307)
    assert all(words in told.text for words in ("already recorded", "receives 7 gold", "receives 100 gold"))
    assert "Recorded." in told.send("command").text
    assert gold(room) == 337


def test_neither_send_records_twice_however_often_it_is_repeated(room):
    form, second = room.referee().open("/do/loot"), LOOT | {"gold": "30"}
    form.send("command", LOOT)
    told, reloaded = form.send("command", second), form.send("command", second)
    told.send("command")
    again = [reloaded.send("command"), form.send("command", second), form.send("command", LOOT)]
    assert ["nothing was added" in page.text for page in again] == [True] * 3
    assert gold(room) == 237


def test_the_server_says_what_a_key_has_recorded(room):
    form = room.referee().open("/do/loot")
    address = f"/sent?once={form.fields('command')['once']}"
    assert form.phone.client.get(address).json["recorded"] == []
    form.send("command", LOOT)
    [line] = form.phone.client.get(address).json["recorded"]
    assert "receives 7 gold" in line
    assert form.phone.client.get("/sent?once=").json["recorded"] == []


def test_drafts_belong_to_one_link_of_one_campaign(room, tmp_path):
    elsewhere = create_app(room.campaign, Keyring("other", tmp_path)).test_client()
    phones = [room.referee(), room.player(name="Ann"), room.player(name="Bob"), room.visitor()]
    owners = [client.get("/sent").json["owner"] for client in (elsewhere, *(each.client for each in phones))]
    assert len(set(owners)) == 5
    assert room.referee().client.get("/sent").json["owner"] == owners[1]


def test_a_form_sent_with_a_revoked_link_says_so(room):
    form = room.player("Sea Hounds", "Ann").open("/do/loot")
    room.keyring.revoke(room.keyring.named("Ann"))
    refused = form.send("command", LOOT)
    assert (refused.status, "Your link was revoked" in refused.text, gold(room)) == (403, True, 200)
