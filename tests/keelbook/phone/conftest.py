from datetime import timedelta
from itertools import count

import pytest

from ledger import clock
from tests.commands.scenes import muster
from tests.keelbook.phone.phones import Phone


@pytest.fixture(autouse=True)
def ticking(monkeypatch):
    """No two people type in the same second."""
    start, ticks = clock.now().replace(hour=1), count()
    monkeypatch.setattr(clock, "now", lambda: start + timedelta(seconds=next(ticks)))


@pytest.fixture
def club(campaign):
    muster(campaign)
    return campaign


@pytest.fixture
def olga(club):
    phone = Phone(club, "Olga", "Us")
    with phone.campaign:
        yield phone


@pytest.fixture
def bob(club):
    phone = Phone(club, "Bob", "Them")
    with phone.campaign:
        yield phone
