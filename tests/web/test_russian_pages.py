"""Whatever a Russian reader is shown holds no id, no field name and no English word."""

import re

import pytest

from commands.engine.registry import COMMANDS
from exports.chat.card import card_as_text
from keelbook import Campaign, render, speaking
from tests.web.phones import Room
from tests.web.russian_club import foreign_words, play_everything, visible_text

NOT_PAGES = ("/static/", "/paper.css", "/checkpoint", "/lang/", "/in/", "/download/")
TYPED_AS_IN_A_SCRIPT = {"answer", "remember", "grenade", "orders", "correct", "undo", "move", "ruling"}
"""Their plain forms name the keys that must be typed into them. Each has a page of its own too."""


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    folder = tmp_path_factory.mktemp("russian")
    with Campaign.create(folder / "клуб.keelbook") as campaign:
        play_everything(campaign)
        yield Room(campaign, folder)


def paths(room, role):
    """Each route that can be opened. A new argument needs its samples here."""
    sheet, log = room.campaign.sheet("Чайки"), room.campaign.log()
    samples = {
        "warband": [sheet.id],
        "officer": [sheet.officers[0].id],
        "battle": [room.campaign.chronicle().battles[-1].id],
        "figure": ["gold", "luck", "captain"],
        "form": ["html", "md"],
        "do": sorted(COMMANDS.keys() - TYPED_AS_IN_A_SCRIPT) if role == "referee" else ["buy"],
        "n": [log[-1].entry, log[-3].entry, log[-9].entry],
        "ruling_id": ["injury-order"],
        "reading_id": ["dodger-first"],
    }
    for rule in room.app.url_map.iter_rules():
        if "GET" in rule.methods and not rule.rule.startswith(NOT_PAGES):
            for n in range(max((len(samples[name]) for name in rule.arguments), default=1)):
                values = {name: samples[name][n % len(samples[name])] for name in rule.arguments}
                yield rule.build(values)[1]
    yield from (f"/w/{sheet.id}?at=1", "/w/w:999.1", "/o/o:999.1", "/b/b:999.1", "/log?warband=w:999.1")
    yield from ("/nowhere", f"/w/{sheet.id}?at=никогда", "/log?search=нет+такого", "/rules?search=абв")


def test_the_reader_notices_ids_english_and_dates_for_programs():
    leaks = ["w:44.1", "(reinforced-hull)", "gain:", "18-injury-o4.1", "2026-03-13"]
    assert foreign_words(f"Правило R34, d6, PDF {' '.join(leaks)}") == leaks


def test_the_campaign_holds_every_kind_of_entry(club):
    entries = club.campaign.log()
    done = {command["do"] for each in entries for command in each.commands}
    assert set(COMMANDS) - done <= {"merge"}


@pytest.mark.parametrize("role", ["visitor", "player", "referee"])
def test_every_page_is_wholly_russian(club, role):
    phone = club.player("Чайки", "Мария") if role == "player" else getattr(club, role)()
    leaks = {}
    for path in paths(club, role):
        response = phone.client.get(path, follow_redirects=True, headers={"Accept-Language": "ru"})
        assert response.status_code < 500, path
        text = re.sub(re.escape(str(club.campaign.path.parent)) + ".*", "", visible_text(response.text))
        if not response.is_json and (found := foreign_words(text)):
            leaks[path] = sorted(set(found))
    assert not leaks, "\n".join(f"{path}: {words}" for path, words in leaks.items())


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
