import pytest

from tests.commands.letters.post import phone_of
from tests.commands.scenes import muster


@pytest.fixture
def club(campaign):
    muster(campaign)
    return campaign


@pytest.fixture
def phone(club):
    with phone_of(club) as copy:
        yield copy


@pytest.fixture
def rival(club):
    with phone_of(club, "rival") as copy:
        yield copy
