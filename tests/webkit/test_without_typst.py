"""Pictures drawn by the engine of an iPhone's browser."""

import sys

import pytest

from tests.browser.pictures import MARKUP, PICTURES, SEEN, check, crew


@pytest.fixture(autouse=True)
def skip_what_needs_typst(monkeypatch):
    """Replaces the fixture that skips, since these tests need typst to be absent."""
    monkeypatch.setitem(sys.modules, "typst", None)


def outcome(phone, path):
    phone.open(path)
    shown = ":is(#picture, [role=alert]):not([hidden])"
    phone.until(lambda: phone.all(shown))
    return phone.one(shown).get_attribute("id")


def test_every_picture_is_drawn(come_in, tortuga):
    phone = come_in(tortuga)
    for path in PICTURES:
        assert outcome(phone, path) == "picture"
        check(seen := phone.script(f"return {SEEN.strip()}"))
        assert phone.in_sight("#save")
        if "sheet" in path:
            assert tortuga.sheet("w:1.1").flag.paint.lower() in seen["colours"]


def test_names_stay_text_and_a_long_sheet_is_offered_for_printing(come_in, campaign):
    campaign.apply([crew(MARKUP)])
    campaign.apply([crew("Gulls", 60)])
    phone = come_in(campaign)
    assert outcome(phone, "/w/w:1.1/sheet.png") == "picture"
    assert phone.one("#picture").get_attribute("alt") == MARKUP
    assert outcome(phone, "/w/w:2.1/sheet.png") == "too-long"
    assert phone.in_sight("#print")
