import shutil
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from keelbook import Campaign
from keelbook.demo import demo_commands
from tests.support import tortuga_commands


@pytest.fixture(scope="session")
def played(tmp_path_factory):
    """The demo with the example campaign after it, so that the names in commands' examples exist."""
    path = tmp_path_factory.mktemp("played") / "club.keelbook"
    with Campaign.create(path, demo_commands()) as campaign:
        campaign.apply(tortuga_commands()[:8])
        yield campaign


@pytest.fixture(scope="session")
def scratch(played):
    """Opens a copy of that campaign, for one example to write to."""

    @contextmanager
    def copy():
        with (
            TemporaryDirectory() as folder,
            Campaign(shutil.copy(played.path, Path(folder) / "copy.keelbook")) as campaign,
        ):
            yield campaign

    return copy
