"""The built site in the system's Chromium. KEELBOOK_SITE names a build to use in place of a new one."""

import os
import shutil
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from tests.browser.conftest import browser_type_launch_args  # noqa: F401
from tests.site.gadget import Gadget
from tools.site.__main__ import build
from tools.site.serving import StaticHost

SUB_FOLDER = "our club/Кильбук (1)"


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    if given := os.environ.get("KEELBOOK_SITE"):
        return Path(given)
    build(site := tmp_path_factory.mktemp("built") / "site", tmp_path_factory.mktemp("work"))
    return site


@pytest.fixture
def site(built, tmp_path):
    """A copy that a test may change, in a sub-folder of its host."""
    return shutil.copytree(built, tmp_path / "host" / SUB_FOLDER)


@pytest.fixture
def host(site, tmp_path):
    with closing(StaticHost(tmp_path / "host")) as served:
        served.site = f"{served.url}/{SUB_FOLDER}/"
        yield served


@pytest.fixture
def gadget(browser_type, browser_type_launch_args, host, tmp_path):  # noqa: F811
    """`gadget(name)` is a browser with a profile of its own on the disk, which has visited the site."""
    made = []
    with ExitStack() as stack:

        def start(name="phone", visit=True, **more):
            made.append(Gadget(browser_type, browser_type_launch_args | more, tmp_path / name, host.site))
            stack.callback(made[-1].quit)
            return made[-1].visit() if visit else made[-1]

        yield start
    assert [fault for each in made for fault in each.faults] == []
