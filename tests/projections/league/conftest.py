import pytest

from keelbook import Campaign
from tests.projections.league.scenes import CLUB


@pytest.fixture
def club(tmp_path):
    with Campaign.create(tmp_path / "league.keelbook", CLUB) as created:
        yield created
