import pytest

from keelbook.serve.laptop.last_launch import remember
from keelbook.serve.laptop.start_page import create_start_app
from tests.ledger.storage.test_salvage import spoil
from tests.support import do, found, man
from tests.web.phones import Phone, Room

LOOT = do("loot", warband="Sea Hounds", gold=777)


def button(page, label, about=""):
    card = next(each for each in page.html.select("#copies > details") if about in each.text)
    return card.find("a", string=label)["href"]


def press(page, label, about=""):
    """On the first backup that says `about`."""
    return page.phone.open(button(page, label, about))


@pytest.fixture
def room(tortuga, tmp_path):
    return Room(tortuga, tmp_path)


def test_a_backup_is_looked_at_and_downloaded_by_the_referee_alone(room, tortuga):
    before = tortuga.path.read_bytes()
    tortuga.record(found("Latecomers", "dutch", man("Hale")))
    page = room.referee().open("/backups")
    assert "After the end of a turn · Season 1 · Up to entry 43" in page.text
    look = press(page, "Look at it", "entry 43").html.text
    assert all(part in look for part in ("This is a backup", "Standings", "Sea Hounds"))
    assert "Latecomers" not in look
    address = button(page, "Download it", "entry 43")
    assert page.phone.client.get(address).data[100:] == before[100:]
    assert room.player("Sea Hounds").open(address).status == 403


def test_putting_back_is_told_first_done_once_and_taken_back(room, tortuga):
    before, player = tortuga.checkpoint(), room.player("Sea Hounds")
    tortuga.record(LOOT)
    after, form = tortuga.checkpoint(), player.open("/do/loot")
    asked = press(room.referee().open("/backups"), "Put it back…", "entry 43")
    assert "777 gold" in asked.html.find(id="left-out").text
    assert tortuga.checkpoint() == after
    for _tap in range(2):
        listed = asked.send("put-back")
        assert (listed.status, listed.text.count("The file as it was")) == (200, 1)
    assert "Recorded" not in form.send("command", warband="Sea Hounds", gold="5").text
    assert tortuga.checkpoint() == before
    press(listed, "Put it back…", "The file as it was").send("put-back")
    assert tortuga.checkpoint() == after


def test_a_link_never_passes_to_the_warband_that_takes_its_id(room, tortuga):
    referee = room.referee()
    tortuga.record(found("Gulls", "dutch", man("Hale")))
    room.player("Gulls", "Ann")
    gulls = room.id("Gulls")
    press(referee.open("/backups"), "Put it back…", "entry 43").send("put-back")
    tortuga.record(found("Terns", "dutch", man("Ames")))
    room.player("Terns", "Bob")
    assert (room.id("Terns"), room.keyring.named("Ann").warband) == (gulls, None)
    press(referee.open("/backups"), "Put it back…", "The file as it was").send("put-back")
    assert [room.keyring.named(each).warband for each in ("Ann", "Bob")] == [gulls, None]


@pytest.mark.parametrize("served", [True, False])
@pytest.mark.parametrize("blank", [True, False])
def test_a_damaged_file_gives_way_to_a_backup(room, tortuga, tmp_path, monkeypatch, served, blank):
    monkeypatch.setenv("KEELBOOK_CONFIG", str(tmp_path / "config"))
    before, phone = tortuga.checkpoint(), room.referee()
    room.player("Sea Hounds", "Ann")
    tortuga.record(LOOT)
    spoil(tortuga.path, 1)
    if blank:
        tortuga.path.write_bytes(bytes(9000))
    if not served:
        remember(campaign=str(tortuga.path))
        phone = Phone(create_start_app("t", lambda path: "/start/t").test_client())
    way_out = phone.open("/" if served else "/start/t").html.select_one(
        'a:-soup-contains("Put back a backup")'
    )
    asked = press(phone.open(way_out["href"]), "Put it back…", "entry 43")
    assert ("may have held more" if blank else "777 gold") in asked.text
    assert asked.send("put-back").status == 200
    assert (tortuga.checkpoint(), room.keyring.named("Ann").warband) == (before, room.id("Sea Hounds"))


@pytest.mark.parametrize("blank", [True, False])
@pytest.mark.parametrize("address", ["/", "/verify"])
def test_a_players_phone_is_told_of_damage_without_a_path_or_a_command(room, tortuga, blank, address):
    player, referee = room.player("Sea Hounds", "Ann"), room.referee()
    spoil(tortuga.path, 1)
    if blank:
        tortuga.path.write_bytes(bytes(9000))
    told = player.open(address)
    assert told.status == 503 and "ell the referee" in told.text
    assert ".keelbook" not in told.text and "keelbook " not in told.text
    assert ".keelbook" in referee.open(address).text


def test_a_second_folder_that_will_not_do_is_refused_at_its_input(campaign, tmp_path):
    page = Room(campaign, tmp_path).referee().open("/backups").send("folder", folder="stick")
    assert [each["name"] for each in page.html.select("[aria-invalid]")] == ["folder"]
