"""Habits of our libraries that the code relies on, or guards against."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from keelbook import StorageError
from keelbook.web.keyring import Keyring
from tests.support import do


@pytest.mark.parametrize("link", [{"token": None}, {"token": "abc", "referee": "false"}])
def test_a_mistyped_links_file_is_refused_rather_than_coerced(tmp_path, link):
    (tmp_path / "links-c0ffee00.json").write_text(json.dumps({"secret": "s", "links": [link]}))
    with pytest.raises(StorageError, match="cannot be read"):
        Keyring("c0ffee00", tmp_path)


def test_threads_share_one_sqlite_connection_since_each_has_its_own_data_version(tortuga, tmp_path):
    jobs = [
        lambda: tortuga.record(do("turn")),
        lambda: tortuga.sheet("Sea Hounds", "turn:1"),
        lambda: tortuga.export(tmp_path / "club.jsonl", "jsonl"),
        tortuga.log,
        tortuga.verify,
    ]
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(lambda job: job(), jobs * 3))
    with tortuga._connection.history() as history:
        assert history.ledger.datastore.pool.num_in_pool == 1
