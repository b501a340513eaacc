import shutil

import pytest

from keelbook import Campaign
from tests.support import found, man

FOUNDING = [
    found("Us", "english", man("Cap"), man("Mate"), date="2026-03-01"),
    found("Them", "spanish", man("Foe"), man("Thug")),
    found("Dutch", "dutch", man("Piet"), man("Kees")),
]


@pytest.fixture
def copy_of(tmp_path):
    """Copies a campaign's file, as a club does."""
    opened = []

    def copy(campaign, name):
        opened.append(Campaign(shutil.copy(campaign.path, tmp_path / f"{name}.keelbook")))
        return opened[-1]

    yield copy
    for each in opened:
        each.close()


@pytest.fixture
def club(campaign):
    campaign.apply(FOUNDING)
    return campaign


@pytest.fixture
def home(club, copy_of):
    return copy_of(club, "home")
