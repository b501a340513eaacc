"""Each role follows the links of a campaign that holds every kind of entry, in each language.

No page may fail, no link may be dead or lead out of the path where the app is mounted, and no text may hold
an id. A Russian reader also meets no English. Of links that differ only in a name or a number, one is opened.
"""

import re
from collections import deque
from urllib.parse import parse_qsl, unquote, urldefrag, urljoin, urlsplit

import pytest
from bs4 import BeautifulSoup
from werkzeug.exceptions import HTTPException

from commands.engine.registry import COMMANDS
from exports.chat.card import card_as_text
from keelbook import Campaign, render, speaking
from tests.support import do, found, man
from tests.web.phones import Room
from tests.web.russian_club import foreign_words, play_everything, visible_text

PREFIX = "/club/tortuga"
LINKS = {
    "visitor": lambda room: None,
    "spectator": lambda room: room.keyring.add("Зритель", spectator=True),
    "player": lambda room: room.keyring.named("Мария") or room.keyring.add("Мария", room.id("Чайки")),
    "referee": lambda room: room.keyring.referee,
}
ID = re.compile(r"\b[a-z]:\d+\.\d+|\b\d+-[a-z-]+-[a-z]\d+\.\d+")
ADDRESS_ATTRIBUTES = re.compile(r"href|src|action|formaction|data-(.*-)?url")
ALIKE = {"warband", "officer", "battle", "ruling_id", "reading_id", "rule"}
NOT_PAGES = ("/static/", "/paper.css", "/checkpoint", "/lang/", "/in/", "/download/")
TYPED_AS_IN_A_SCRIPT = {"correct"}
"""Its plain form takes commands as a script spells them. It has a page of its own too."""


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    folder = tmp_path_factory.mktemp("russian")
    with Campaign.create(folder / "клуб.keelbook") as campaign:
        play_everything(campaign)
        yield Room(campaign, folder)


def editors_on(page):
    """The stored commands that a correction offers for editing. Their Russian has a test of its own."""
    marks = page.find_all("input", type="hidden", value="shown")
    return [card for mark in marks for card in mark.find_next_siblings("div", class_="card")]


class Crawl:
    def __init__(self, room, role, language):
        self.room, self.language = room, language
        self.client, self.routes = room.app.test_client(), room.app.url_map.bind("localhost")
        self.entries = {each.entry: (each.do, each.void, bool(each.versions)) for each in room.campaign.log()}
        self.opened, self.linked, self.faults = set(), set(), []
        if link := LINKS[role](room):
            self.get(f"/in/{link.token}")

    def get(self, path):
        headers = {"Accept-Language": self.language}
        return self.client.get(path, base_url=f"http://localhost{PREFIX}", headers=headers)

    def kind_of(self, path):
        """Equal for pages that are alike. None where no route answers."""
        parts = urlsplit(path)
        try:
            endpoint, values = self.routes.match(unquote(parts.path))
        except HTTPException:
            return None
        keys = frozenset(key for key, _value in parse_qsl(parts.query))
        if keys:
            return endpoint, keys, values.get("do")
        if endpoint == "entry.picture":  # Typesetting one for each kind of entry would be slow.
            return (endpoint,)
        if "n" in values:
            return endpoint, self.entries.get(values["n"])
        if endpoint == "sheet.sheet_page":
            return endpoint, values["warband"]
        return endpoint, *(each for name, each in sorted(values.items()) if name not in ALIKE)

    def read(self, path, response):
        """Notes what is wrong with the text, and returns the addresses that the page leads to."""
        if response.location:
            return [response.location]
        if response.mimetype != "text/html":
            return []
        page = BeautifulSoup(response.text, "html.parser")
        addresses = [each["value"] for each in page.find_all("input", readonly=True)]
        addresses += [
            value
            for element in page.find_all()
            for name, value in element.attrs.items()
            if ADDRESS_ATTRIBUTES.fullmatch(name) and not value.startswith("data:")
        ]
        for box in page.find_all("input", attrs={"name": "at"}):
            del box["value"]  # It repeats the address.
        editors = [visible_text(each.extract()) for each in editors_on(page)]
        text = re.sub(re.escape(str(self.room.campaign.path.parent)) + ".*", "", visible_text(page))
        typed = urlsplit(path).path.removeprefix("/do/") in TYPED_AS_IN_A_SCRIPT
        leaks = ID.findall("\n".join([text, *editors]))
        if leaks := leaks + (foreign_words(text) if self.language == "ru" and not typed else []):
            self.faults.append(f"{path} shows {sorted(set(leaks))}")
        return addresses

    def follow_links(self, *starts):
        waiting, met = deque((path, "the start") for path in starts), set()
        while waiting:
            path, source = waiting.popleft()
            if not (kind := self.kind_of(path)):
                self.faults.append(f"{source} leads to {path}, which has no route")
                continue
            self.linked.add(kind[0])
            # These would change the reader's language or role.
            if kind in self.opened or path.startswith(("/lang/", "/in/")):
                continue
            self.opened.add(kind)
            with self.get(path) as response:
                if response.status_code >= 400:
                    self.faults.append(f"{source} leads to {path}, which answers {response.status_code}")
                addresses = self.read(path, response)
            for address in addresses:
                target = urlsplit(urldefrag(urljoin(PREFIX + path, address)).url)
                if not target.path.startswith(PREFIX + "/"):
                    self.faults.append(f"{path} leads outside, to {address}")
                elif target not in met:
                    met.add(target)
                    inside = target._replace(scheme="", netloc="", path=target.path.removeprefix(PREFIX))
                    waiting.append((inside.geturl(), path))

    def type_in(self, path):
        """An address that no link gave may be refused, but in plain words."""
        with self.get(path) as response:
            if response.status_code >= 500:
                self.faults.append(f"{path} answers {response.status_code}")
            addresses = self.read(path, response)
        if response.location:
            self.type_in(addresses[0].removeprefix(PREFIX))


def every_route(room, role):
    """A new argument needs its samples here."""
    sheet, log = room.campaign.sheet("Чайки"), room.campaign.log()
    samples = {
        "warband": [sheet.id],
        "officer": [sheet.officers[0].id],
        "battle": [room.campaign.chronicle().battles[-1].id],
        "figure": ["gold", "luck", "captain"],
        "form": ["html", "md"],
        "do": sorted(COMMANDS) if role == "referee" else ["buy"],
        "n": [log[-1].entry, log[-3].entry, log[-9].entry],
        "number": [1],
        "rule": ["surgeon"],
        "ruling_id": ["injury-order"],
        "reading_id": ["dodger-first"],
    }
    for rule in room.app.url_map.iter_rules():
        if "GET" in rule.methods and not rule.rule.startswith(NOT_PAGES):
            for n in range(max((len(samples[name]) for name in rule.arguments), default=1)):
                yield rule.build({name: samples[name][n % len(samples[name])] for name in rule.arguments})[1]


def mistyped(room):
    warband = room.id("Чайки")
    yield from (f"/w/{warband}?at=1", "/w/w:999.1", "/o/o:999.1", "/b/b:999.1", "/log?warband=w:999.1")
    yield from ("/nowhere", f"/w/{warband}?at=никогда", "/log?search=нет+такого", "/rules?search=абв")


def test_the_campaign_holds_every_kind_of_entry(club):
    log = club.campaign.log()
    assert {command["do"] for each in log for command in each.commands} == {*COMMANDS, "merge"}


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("role", LINKS)
def test_every_link_leads_to_a_page_in_plain_words(club, role, language):
    crawl = Crawl(club, role, language)
    # The latest of each kind, since correcting an early one plays all the rest again.
    entries = [f"/entry/{n}" for n in sorted(crawl.entries, reverse=True)]
    crawl.follow_links("/", "/?recorded=11-11", *entries)
    unlinked = [path for path in every_route(club, role) if crawl.kind_of(path) not in crawl.opened]
    for path in (*unlinked, *mistyped(club)):
        crawl.type_in(path)
    assert not crawl.faults, "\n".join(crawl.faults)
    if role == "referee":
        assert set(club.app.view_functions) - crawl.linked == {
            "merging.night_away",  # Only a host links to it.
            "safekeeping.salvage",  # Only a damaged file leads there.
            "news.news",  # Only a player's front page does.
        }


def test_a_correction_shows_days_and_things_in_words_and_reads_them_back(empty_room):
    campaign = empty_room.campaign
    campaign.record(found("Gulls", "dutch", man("Hale"), date="2026-03-01"))
    campaign.record(do("find", warband="Gulls", item="superior-rapier", date="2026-03-13"))
    page = empty_room.referee().open("/entry/2/correct?how=amend")
    form = editors_on(page.html)[0].find_parent("form")["id"]
    boxes = {shown: name for name, shown in page.fields(form).items()}
    changes = {boxes["13 March 2026"]: "14 March 2026", boxes["Superior rapier"]: "Rapier"}
    page.send(form, changes, reason="misread", action="preview").send(form, action="save")
    (stored,) = campaign.log()[1].commands
    assert (stored["date"], stored["item"]) == ("2026-03-14", "Rapier")


def test_a_correction_offers_each_kind_of_entry_in_plain_words(club):
    phone = club.referee()
    for n in {each.do: each.entry for each in club.campaign.log()}.values():
        page = phone.open(f"/entry/{n}/correct", headers={"Accept-Language": "ru"})
        assert [word for card in editors_on(page.html) for word in foreign_words(visible_text(card))] == []


def test_every_entry_its_card_the_digest_and_the_chronicle_are_wholly_russian(club):
    campaign = club.campaign
    with speaking("ru"):
        log = campaign.log()
        told = [line for each in log for line in (*each.lines, *each.remarks)]
        told += [line for each in log for old in each.versions for line in (old.heading, *old.lines)]
        told += [card_as_text(campaign.card(n)) for n in {each.do: each.entry for each in log}.values()]
        told += [campaign.digest(), render(campaign.chronicle(), "md")]
        told += [render(campaign.sheet(warband), "md") for warband in campaign.warbands()]
    assert {word for text in told for word in foreign_words(text)} == set()
