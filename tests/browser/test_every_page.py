"""Every page, narrow and wide, light and dark. KEELBOOK_SCREENSHOTS names a folder for their pictures."""

import os
import re
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe

from keelbook import Campaign, speaking
from keelbook.demo import demo_commands

SAMPLES = {
    "warband": "w:2.1",
    "officer": "o:2.3",
    "battle": "b:17.1",
    "figure": "gold",
    "do": "buy",
    "n": 45,
    "ruling_id": "spending-luck",
    "reading_id": "doubled",
}
FURTHER = [
    "/w/w:3.1?at=44",
    "/w/w:3.1/prisoners",
    "/w/w:3.1/recruit",
    "/entry/22/correct",
    "/entry/2/correct",
    "/rulings/spending-luck/doubled?since=45&entry=45",
    "/entry/46/correct?how=void",
    "/aftermath?battle=b:17.1",
    "/nowhere",
]
NOT_PAGES = (
    "/static/",
    "/paper.css",
    "/checkpoint",
    "/sent",
    "/witness",
    "/found/cost",
    "/lang/",
    "/in/",
    "/download/",
    "/w/<warband>/sheet.",
)


def paths(app):
    rules = [
        rule
        for rule in app.url_map.iter_rules()
        if "GET" in rule.methods and not rule.rule.startswith(NOT_PAGES)
    ]
    return sorted(rule.build({name: SAMPLES[name] for name in rule.arguments})[1] for rule in rules) + FURTHER


@pytest.mark.parametrize(("width", "scheme", "locale"), [(360, "light", "ru-RU"), (1280, "dark", "en-GB")])
def test_no_page_scrolls_sideways_or_has_a_serious_axe_finding(serve, tmp_path, width, scheme, locale):
    with speaking(locale[:2]):
        campaign = Campaign.create(tmp_path / "demo.keelbook", demo_commands())
    with campaign:
        room = serve(campaign)
        page = room.phone(room.keyring.referee, width=width, color_scheme=scheme, locale=locale)
        faults = []
        for path in paths(room.app):
            assert page.goto(path).status == (404 if path == "/nowhere" else 200), path
            if folder := os.environ.get("KEELBOOK_SCREENSHOTS"):
                page.screenshot(
                    path=Path(folder, f"{width}{re.sub(r'[^a-z0-9]+', '-', path)}.png"), full_page=True
                )
            page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
            if page.evaluate("document.documentElement.scrollWidth") > width:
                faults.append((path, "scrolls sideways"))
            found = Axe().run(page).response["violations"]
            faults += [
                (path, each["id"], each["nodes"][0]["html"])
                for each in found
                if each["impact"] in ("serious", "critical")
            ]
        assert faults == []
