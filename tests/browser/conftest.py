"""Real pages in the system's Chromium. The plain test command leaves this folder out."""

import os
import shutil

import pytest
from playwright.sync_api import expect

from tests.web.served import Served

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
# A browser trusts 127.0.0.1 as it does HTTPS. It treats this name as a phone treats the laptop's address.
LAPTOP = "laptop.test"
NAMES = f"--host-resolver-rules=MAP {LAPTOP} 127.0.0.1"
# As long as Playwright waits for anything else, so that a busy machine fails no test.
expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    chromium = os.environ.get("KEELBOOK_CHROMIUM") or shutil.which("chromium")
    assert chromium, "Install Chromium, or name it in KEELBOOK_CHROMIUM."
    return browser_type_launch_args | {"executable_path": chromium, "args": [*QUIET, NAMES]}


class ServedRoom(Served):
    def __init__(self, campaign, folder, browser, name):
        super().__init__(campaign, folder, name)
        self.browser, self.contexts, self.faults = browser, [], []

    def phone(self, link=None, *, width=360, locale="ru-RU", **more):
        """A page at phone size, come in by `link`. A script error or an outside request fails the test."""
        size = {"width": width, "height": 740}
        context = self.browser.new_context(
            viewport=size, locale=locale, has_touch=True, base_url=self.url, **more
        )
        self.contexts.append(context)
        page = context.new_page()
        page.on("pageerror", lambda error: self.faults.append(error))
        page.on(
            "request", lambda sent: sent.url.startswith((self.url, "data:")) or self.faults.append(sent.url)
        )
        page.goto(f"/in/{link.token}" if link else "/")
        return page

    def close(self):
        for context in self.contexts:
            context.close()
        super().close()


@pytest.fixture
def serve(browser, tmp_path):
    """`serve(campaign)` gives a ServedRoom, and `serve(campaign, LAPTOP)` one that is no secure context.

    Only the browser knows that name, so `route.fetch` and `page.request` cannot be used with it.
    """
    rooms = []

    def start(campaign, name="127.0.0.1"):
        rooms.append(ServedRoom(campaign, tmp_path, browser, name))
        return rooms[-1]

    yield start
    for room in rooms:
        room.close()
        assert room.faults == []
