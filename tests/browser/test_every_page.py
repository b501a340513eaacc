"""Every page, narrow and wide, light and dark. KEELBOOK_SCREENSHOTS names a folder for their pictures."""

import os
import re
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.browser.every_page import FAULTS, SAMPLES, crowded_demo, paths, serious


@pytest.mark.parametrize(
    ("role", "width", "scheme", "locale"),
    [("referee", 1280, "dark", "en-GB"), ("player", 320, "light", "ru-RU")],
)
def test_every_page_fits_has_large_targets_and_passes_axe(serve, tmp_path, role, width, scheme, locale):
    with crowded_demo(tmp_path / "demo.keelbook", locale[:2]) as campaign:
        room = serve(campaign)
        links = [room.keyring.referee]
        if role == "player":  # The referee's own pages must fit a phone too.
            links.insert(0, room.keyring.add("Анна", SAMPLES["warband"]))
        pages = [room.phone(each, width=width, color_scheme=scheme, locale=locale) for each in links]
        faults = []
        for path in paths(room.app):
            page, status = next(
                (each, reply.status) for each in pages if (reply := each.goto(path)).status != 403
            )
            assert status == (404 if path == "/nowhere" else 200), path
            if folder := os.environ.get("KEELBOOK_SCREENSHOTS"):
                name = f"{width}{re.sub(r'[^a-z0-9]+', '-', path)}.png"
                page.screenshot(path=Path(folder, name), full_page=True)
            found = page.evaluate(FAULTS) + serious(Axe().run(page).response["violations"])
            faults += [f"{path} {each}" for each in found]
        assert not faults, "\n".join(faults)


def test_a_players_first_visit_fetches_under_300_kb(serve, tmp_path):
    with crowded_demo(tmp_path / "demo.keelbook", "ru") as campaign:
        room = serve(campaign)
        page = room.phone(room.keyring.add("Анна", SAMPLES["warband"]))
        page.wait_for_load_state("networkidle")
        sizes = page.evaluate("performance.getEntries().map((each) => each.encodedBodySize ?? 0)")
        assert 100_000 < sum(sizes) < 300_000  # The fonts alone are most of the lower figure.
