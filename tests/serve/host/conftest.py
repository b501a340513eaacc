import pytest

from tests.serve.host.server import Server


@pytest.fixture
def server(tortuga, tmp_path):
    """A host with the example campaign at /c/tortuga, and an empty one at /c/other."""
    with Server(tmp_path / "hosted", tortuga) as server:
        yield server
