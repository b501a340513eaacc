import pytest

from keelbook.serve.laptop.last_launch import LastLaunch
from ledger.errors import StorageError
from ledger.storage.settings import read_settings, write_privately


def test_settings_come_back_as_written_and_a_missing_file_is_none(tmp_path):
    path = tmp_path / "launch.json"
    assert read_settings(path, LastLaunch) is None
    write_privately(path, {"campaign": "Тортуга", "phones": True})
    assert read_settings(path, LastLaunch) == LastLaunch("Тортуга", True)


@pytest.mark.parametrize("content", [b"", b"\xff", b"null", b"7", b'{"phones": "no"}', b'{"phone": true}'])
def test_a_spoilt_file_is_named(tmp_path, content):
    (path := tmp_path / "launch.json").write_bytes(content)
    with pytest.raises(StorageError, match=r"launch\.json cannot be read"):
        read_settings(path, LastLaunch)
