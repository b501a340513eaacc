"""Every page, narrow and wide, light and dark. KEELBOOK_SCREENSHOTS names a folder for their pictures."""

import os
import re
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.browser.every_page import FAULTS, SAMPLES, crowded_demo, paths, serious


@pytest.mark.parametrize(
    ("role", "width", "scheme", "locale"),
    [("player", 1280, "dark", "en-GB"), ("referee", 320, "light", "ru-RU")],
)
def test_every_page_fits_has_large_targets_and_passes_axe(serve, tmp_path, role, width, scheme, locale):
    with crowded_demo(tmp_path / "demo.keelbook", locale[:2]) as campaign:
        room = serve(campaign)
        link = room.keyring.referee if role == "referee" else room.keyring.add("Anna", SAMPLES["warband"])
        page, faults = room.phone(link, width=width, color_scheme=scheme, locale=locale), []
        for path in paths(room.app):
            fine = [404] if path == "/nowhere" else [200] if role == "referee" else [200, 403]
            assert page.goto(path).status in fine, path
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
