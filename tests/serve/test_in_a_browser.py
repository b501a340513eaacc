"""The browser edition's Python, asked as its worker asks it. tests/site runs the whole in Chromium."""

import shutil
from io import BytesIO

import pytest
from werkzeug import Request, Response
from werkzeug.test import Client

from keelbook import Campaign
from keelbook.serve.browser.answering import Answering
from tests.commands.scenes import fight, muster
from tests.support import do
from tests.web.phones import COMPILED, Page, Phone

MOUNT, US, THEM = "/kb/app", "w:1.1", "w:2.1"


class Gadget(Phone):
    def __init__(self, folder):
        self.folder, self.answering = folder, None
        folder.mkdir()
        super().__init__(Client(self._as_the_shell_does))
        self.restart()

    def restart(self):
        if self.answering:
            self.answering.close()
        self.answering = Answering(str(self.folder), MOUNT, "en")
        return self

    @property
    def campaign(self):
        return self.answering.device.site.campaign

    def _as_the_shell_does(self, environ, start_response):
        request = Request(environ)
        if app := self.answering.device.app:
            app.jinja_env.bytecode_cache = COMPILED
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("KEELBOOK_CONFIG", str(self.folder / "settings"))
            address = request.full_path.removeprefix(MOUNT)
            self.last = self.answering.answer(
                request.method, address, request.content_type, request.get_data()
            )
        return Response(self.last["body"], self.last["status"], self.last["headers"])(environ, start_response)

    def open(self, path, **more):
        return super().open(MOUNT + path, **more)

    def post(self, path, **fields):
        return Page(self, self.client.post(MOUNT + path, data=fields, follow_redirects=True))

    def open_file(self, campaign, name="club.keelbook"):
        return self.post(
            "/start/open", file=(BytesIO(getattr(campaign, "path", campaign).read_bytes()), name)
        )

    def buy(self, warband, item):
        page = self.open(f"/w/{warband}/shop").send("buy", other_item=item, price="3", count="1")
        assert page.html.select("#receipt"), page.text
        return page


@pytest.fixture
def gadget(tmp_path, monkeypatch):
    monkeypatch.setenv("KEELBOOK_CONFIG", str(tmp_path / "phone" / "settings"))
    made = Gadget(tmp_path / "phone")
    yield made
    made.answering.close()


@pytest.fixture
def club(campaign):
    muster(campaign)
    return campaign


@pytest.fixture
def player(gadget, club):
    gadget.open_file(club).send("seat", warband=US, name="Anna")
    return gadget


@pytest.fixture
def referee(gadget, club):
    gadget.open_file(club).send("seat", warband="referee")
    return gadget


def relation(page):
    return page.html.select_one("#arrival")["data-relation"]


def letter(gadget):
    return gadget.open("/letter").html.select_one("#text").text


def test_with_no_campaign_every_address_leads_to_the_choice(gadget):
    assert gadget.answering.is_empty()
    assert all(
        gadget.open(path).html.select("#open, #new, #demo") for path in ("/", "/w/w:1.1", "/start/open")
    )
    assert "Choose a file." in gadget.post("/start/open").text
    assert gadget.post("/start/new", name=" ").html.select("[role=alert]") and gadget.answering.is_empty()


def test_a_reader_cannot_record_until_he_has_picked_and_then_signs_for_his_warband(gadget, club):
    front = gadget.open_file(club)
    assert gadget.campaign.checkpoint() == club.checkpoint() and not gadget.open(f"/w/{US}/shop").html.select(
        "#buy"
    )
    assert "Give your name" in front.send("seat", warband="newcomer").text
    assert front.send("seat", warband=THEM).html.h1.text == "Them"
    gadget.restart().buy(THEM, "Rope")
    assert gadget.campaign.log()[-1].by == "Them"
    assert gadget.open("/turn").html.select("form#turn button") == []


def test_what_is_unsent_is_counted_until_it_is_handed_over_and_holds_the_seat(player):
    assert "not yet sent, and only on this device: 1." in player.buy(US, "Rope").text
    shown = player.open("/letter")
    player.buy(US, "Tar")
    sent = shown.send("letter", how="copy")
    assert (
        "Rope" in sent.html.select_one("#waiting").text,
        "Tar" in sent.html.select_one("#not-sent").text,
    ) == (True, True)
    assert "First send your entries" in player.open("/seat").send("seat", warband="referee").text
    assert (
        "only in this browser: 2."
        in player.open(f"/start/remove?campaign={player.answering.device.held.campaign}").text
    )


def test_a_newer_file_replaces_at_once_and_tells_what_became_of_his_entries(player, club):
    player.buy(US, "Rope")
    club.take_letters(letter(player))
    player.buy(US, "Tar")
    club.decline_letters(letter(player), "No tar here")
    player.buy(US, "Rum")
    front = player.open_file(club)
    assert "No tar here" in front.html.select_one("#declined").text
    assert "has taken: 1. Still waiting, and on your sheet: 1." in front.text
    assert player.campaign.sheet("Us").gold == club.sheet("Us").gold - 3
    assert player.restart().open("/").html.select("#arrival")
    assert not player.open("/").send("arrival").html.select("#arrival")


def test_a_newcomer_keeps_the_warband_that_he_founded_when_the_club_gives_it_another_id(gadget, club):
    gadget.open_file(club).send("seat", warband="newcomer", name="Vera")
    fields = {"1.name": "Bram", "1.rank": "veteran", "1.primary": "melee", "1.secondary": "pistols"}
    page = gadget.open("/found").send(
        "found", fields, warband="Otters", nation="dutch", gold="200", luck="2", action="found"
    )
    assert page.html.select("#receipt"), page.text
    club.record(do("loot", warband="Us", gold=5))
    club.take_letters(letter(gadget))
    assert gadget.open_file(club).html.h1.text == "Otters"


@pytest.mark.parametrize("kind", ["same", "older", "rewritten", "other"])
def test_no_other_file_replaces_anything_unasked(player, club, tmp_path, kind):
    older = shutil.copy(club.path, tmp_path / "older.keelbook")
    club.record(do("loot", warband="Us", gold=50))
    player.open_file(club)
    player.buy(US, "Rope")
    before = player.campaign.checkpoint()
    with (
        Campaign.create(tmp_path / "other.keelbook", name="Nassau")
        if kind == "other"
        else Campaign(older) as sent
    ):
        if kind == "rewritten":
            sent.apply([do("loot", warband="Us", gold=5), do("turn")])
        page = player.open_file(club if kind == "same" else sent)
        assert (relation(page), player.campaign.checkpoint()) == (kind, before)
        assert ("receives 50 gold" in page.text) == (kind in ("older", "rewritten"))
        if kind == "same":
            return
        page.send("arrival")
        assert player.campaign.verify(sent.checkpoint()).ok
        if kind == "other":
            player.open("/start/").phone.post("/start/show", campaign=club.checkpoint()[4:12])
        assert "Rope" in player.open("/letter").text


def test_a_question_about_a_file_lapses_when_the_campaign_moves_on(referee, club):
    club.record(do("turn"))
    page = referee.open_file(club)
    referee.buy(US, "Rope")
    assert "Open the file again." in page.send("arrival").text
    assert referee.campaign.log()[-1].do == "buy"


def test_the_referee_is_shown_what_a_file_changes_and_then_has_its_checkpoint(referee, club):
    referee.buy(US, "Rope")
    club.record(fight())
    page = referee.open_file(club)
    assert (
        "only the file has: 1. Entries that only this device has: 1." in page.text
        and "merge it instead" in page.text
    )
    assert not page.send("arrival").html.select("#only-here")
    assert referee.campaign.checkpoint() == club.checkpoint()
    assert "before a backup was put back" in referee.open("/backups").text


def test_the_referee_is_led_to_save_a_file_and_only_a_saved_one_counts(referee):
    referee.buy(US, "Rope")
    assert (
        "only in this browser: 1." in referee.open("/").text
        and "A turn has ended" not in referee.open("/").text
    )
    assert "A turn has ended since you last saved" in referee.open("/turn").send("turn").text
    referee.open("/download/club.txt")
    saved = referee.last["once_saved"]
    assert referee.last["file"].endswith(".txt") and referee.open("/log").html.select("#only-here")
    referee.post(saved)
    assert not referee.restart().open("/").html.select("#only-here")
    referee.buy(US, "Tar")
    referee.post(saved)
    assert "only in this browser: 1." in referee.open("/").text


def test_a_player_goes_into_the_next_season_as_himself(player, club, tmp_path):
    player.buy(US, "Rope")
    club.next_season(tmp_path / "next.keelbook", warbands=["Them", "Us"], name="Second")
    page = player.open_file(tmp_path / "next.keelbook")
    assert relation(page) == "next-season" and "Rope" in page.html.select_one("#waiting").text
    assert page.send("arrival").html.h1.text == "Us"
    assert len(player.open("/start/").html.select("#held button")) == 2


def test_a_rivals_letter_is_shown_and_then_taken_once(player, club, tmp_path):
    with Campaign(shutil.copy(club.path, tmp_path / "rival.keelbook")) as rival:
        rival.apply([fight(winner="Us", by="Boris"), do("loot", warband="Us", gold=30, by="Boris")])
        chat = rival.letter(club.checkpoint(), "Them")
    gold, form = club.sheet("Us").gold, player.open("/letter/rival")
    assert "no letter" in form.send("rival", chat="hello", action="preview").text
    assert "Here is the new one" in form.send("rival", chat=chat, action="take").text
    shown = form.send("rival", chat=chat, action="preview")
    assert "30 gold" in shown.text and player.campaign.sheet("Us").gold == gold
    for _twice in range(2):
        shown.send("rival", action="take")
        assert player.campaign.sheet("Us").gold == gold + 30


def test_a_damaged_campaign_leads_to_a_newer_file_or_a_backup(referee, club):
    referee.buy(US, "Rope")
    path, bought = referee.campaign.path, referee.campaign.checkpoint()
    for way in "backup", "file":
        referee.answering.close()
        path.write_bytes(b"rubbish" * 1000)
        assert "cannot be opened on this device" in referee.restart().open("/").text
        if way == "file":
            referee.open_file(club).send("arrival")
        else:
            link = referee.open("/start/backups").html.find("a", string="Put it back…")["href"]
            referee.open(link.removeprefix(MOUNT)).send("put-back")
        assert referee.campaign.checkpoint() == (club.checkpoint() if way == "file" else bought)


def test_a_campaign_is_removed_only_after_a_question_and_leaves_nothing(referee):
    referee.buy(US, "Rope")
    asked = referee.open(f"/start/remove?campaign={referee.answering.device.held.campaign}")
    assert not referee.answering.is_empty()
    asked.send("remove")
    assert referee.restart().answering.is_empty() and not list(referee.folder.rglob("*.keelbook"))


def test_dice_of_a_blocked_entry_and_the_language_outlast_what_they_must(referee):
    referee.campaign.unsaved_rolls["asked"] = [(6, 1)]
    referee.buy(US, "Rope")
    assert referee.restart().campaign.unsaved_rolls == {"asked": [(6, 1)]}
    referee.open("/lang/ru")
    assert referee.last["language"] == "ru" and "На этом устройстве" in referee.open("/start/").text
