"""The main journeys in WebKit, the engine of an iPhone's browser. The plain test command leaves them out."""

import os
import shutil
import subprocess
from contextlib import ExitStack, closing

import pytest
from selenium.webdriver import WebKitGTK, WebKitGTKOptions, WebKitGTKService

from tests.web.served import Served
from tests.webkit.phone import Phone


def program(name, package):
    if path := shutil.which(name):
        return path
    give_up = pytest.fail if os.environ.get("KEELBOOK_NEEDS_WEBKIT") else pytest.skip
    return give_up(f"{name} is not installed. Debian has it in {package}.")


@pytest.fixture(scope="session")
def display():
    """A screen of our own. Xvfb picks a free number, and prints it when it is ready."""
    command = [program("Xvfb", "xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x1024x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            number = xvfb.stdout.readline().strip()
            assert number, "Xvfb did not start."
            yield f":{number}"
        finally:
            xvfb.terminate()


@pytest.fixture(scope="session")
def webkit(display, tmp_path_factory):
    home = tmp_path_factory.mktemp("webkit")
    # The window can be no narrower than its toolbar, which is wider than a phone unless it is squeezed.
    (theme := home / ".config/gtk-3.0").mkdir(parents=True)
    (theme / "gtk.css").write_text("* { min-width: 0; padding: 0; margin: 0; }")
    settings = {
        "DISPLAY": display,
        "GDK_BACKEND": "x11",
        "GSETTINGS_BACKEND": "memory",
        "NO_AT_BRIDGE": "1",
        "WEBKIT_DISABLE_COMPOSITING_MODE": "1",  # Xvfb has no GPU.
        "HOME": str(home),
        "XDG_RUNTIME_DIR": str(home),
        "PATH": os.environ["PATH"],
    }
    driver = program("WebKitWebDriver", "webkit2gtk-driver")
    with pytest.MonkeyPatch.context() as patch:
        # Given the driver's path, Selenium has nothing to fetch. These also forbid it.
        patch.setenv("SE_OFFLINE", "true")
        patch.setenv("SE_AVOID_STATS", "true")
        service = WebKitGTKService(driver, env=settings, log_output=str(home / "driver.log"))
        with WebKitGTK(WebKitGTKOptions(), service) as browser:
            browser.set_window_size(360, 740)
            yield browser


@pytest.fixture
def come_in(webkit, tmp_path):
    """`come_in(campaign, warband)` serves it, and gives a Phone that has opened that player's link."""
    with ExitStack() as stack:

        def start(campaign, warband=None):
            room = stack.enter_context(closing(Served(campaign, tmp_path)))
            phone = stack.enter_context(closing(Phone(webkit, room.url)))
            phone.open("/lang/ru")
            phone.open(f"/in/{room.keyring.add('Игрок', warband and room.id(warband)).token}")
            return phone

        yield start
