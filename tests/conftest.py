import atexit
import os
import shutil
import tempfile
from importlib.util import find_spec
from pathlib import Path

import pytest
from hypothesis import settings

from tools.translations import compile_catalogues

# Before anything is worded, and for the processes that tests start.
os.environ["KEELBOOK_LANG"] = "en"
os.environ.pop("KEELBOOK_FILE", None)
# No test asks the real system to stay awake.
os.environ["WAKEPY_FAKE_SUCCESS"] = "yes"
# Every save reads this user's settings, and would copy a test's campaign to the folder that they name.
os.environ["KEELBOOK_CONFIG"] = tempfile.mkdtemp(prefix="keelbook-config-")
atexit.register(shutil.rmtree, os.environ["KEELBOOK_CONFIG"], ignore_errors=True)
# Those processes run this checkout, installed or not, and are as strict about warnings as pytest is.
TESTS = Path(__file__).parent
os.environ["PYTHONPATH"] = os.pathsep.join(
    filter(None, [str(TESTS / "strict"), str(TESTS.parent), os.environ.get("PYTHONPATH")])
)
compile_catalogues()

from keelbook import Campaign  # noqa: E402
from tests.support import tortuga_commands  # noqa: E402

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=find_spec("typst") is None)
def skip_what_needs_typst(monkeypatch):
    """Where typst is not installed, a test is skipped at the moment when it asks for a PDF or a PNG."""
    monkeypatch.setattr("exports.typeset._unavailable", lambda: pytest.skip("typst is not installed"))


@pytest.fixture
def campaign(tmp_path):
    """An empty campaign."""
    with Campaign.create(tmp_path / "club.keelbook") as created:
        yield created


@pytest.fixture
def tortuga(campaign):
    """The example campaign, with all 43 entries."""
    campaign.apply(tortuga_commands())
    return campaign
