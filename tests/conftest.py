import atexit
import gc
import os
import shutil
import sys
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
os.environ["KEELBOOK_CONFIG"] = CONFIG = tempfile.mkdtemp(prefix="keelbook-config-")
atexit.register(shutil.rmtree, CONFIG, ignore_errors=True)
# Those processes run this checkout, installed or not, and are as strict about warnings as pytest is.
TESTS = Path(__file__).parent
os.environ["PYTHONPATH"] = os.pathsep.join(
    filter(None, [str(TESTS / "strict"), str(TESTS.parent), os.environ.get("PYTHONPATH")])
)
# Hundreds of them start, and without stored bytecode each would compile the program anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
# At the usual threshold, a seventh of the run goes to searches for garbage that find little.
gc.set_threshold(50_000)
# Every save waits for the disk, so the tests' folders lie in memory where there is room. See `tmp_path`.
MEMORY = "/dev/shm"
if os.access(MEMORY, os.W_OK) and shutil.disk_usage(MEMORY).free > 2**31:
    os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", MEMORY)
compile_catalogues()

from keelbook import Campaign  # noqa: E402
from ledger.storage.seals import Checkpoint  # noqa: E402
from tests.support import tortuga_commands  # noqa: E402

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_collection_finish():
    gc.freeze()  # The modules and the tests themselves stay to the end.


@pytest.fixture(autouse=find_spec("typst") is None)
def skip_what_needs_typst(monkeypatch):
    """Where typst is not installed, a test is skipped at the moment when it asks for a PDF or a PNG."""
    monkeypatch.setattr("exports.typeset._unavailable", lambda: pytest.skip("typst is not installed"))
    monkeypatch.setattr("keelbook.web.pages.downloads.has_typst", lambda: True)


@pytest.fixture
def tmp_path(tmp_path, request):
    """A test that is marked `on_disk` gets a folder in which a sync is real."""
    if request.node.get_closest_marker("on_disk"):
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            yield Path(folder).resolve()
    else:
        yield tmp_path


@pytest.fixture
def campaign(tmp_path):
    """An empty campaign."""
    with Campaign.create(tmp_path / "club.keelbook") as created:
        yield created


@pytest.fixture(scope="session")
def tortuga_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tortuga")
    with Campaign.create(folder / "club.keelbook") as created:
        created.apply(tortuga_commands())
    return folder


@pytest.fixture
def tortuga(tortuga_folder, tmp_path):
    """The example campaign, with all 43 entries."""
    shutil.copytree(tortuga_folder, tmp_path, dirs_exist_ok=True)
    with Campaign(tmp_path / "club.keelbook") as copy:
        identity = Checkpoint.read(copy.checkpoint()).campaign
        yield copy
    for kept in Path(CONFIG).glob(f"*{identity}*"):  # The next copy would inherit its links.
        kept.unlink()
