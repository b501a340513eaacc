import pytest

from tests.web.phones import Room


@pytest.fixture
def room(tortuga, tmp_path):
    """The example campaign, served."""
    return Room(tortuga, tmp_path)


@pytest.fixture
def empty_room(campaign, tmp_path):
    return Room(campaign, tmp_path)
