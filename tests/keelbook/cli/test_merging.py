"""`merge` in the terminal, and files that cannot be merged."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from keelbook import Campaign
from tests.commands.merging.conftest import FOUNDING
from tests.commands.merging.support import game, gold
from tests.keelbook.running import complaint, document, printed, run


@pytest.fixture
def home(campaign, tmp_path):
    campaign.apply(FOUNDING)
    with Campaign(shutil.copy(campaign.path, tmp_path / "home.keelbook")) as copy:
        copy.record(game("Cove", 13, "Us", "Them"))
        campaign.record(gold(5))
        yield copy


@pytest.mark.parametrize("other", ["home.keelbook", "home.jsonl"])
def test_verify_points_a_fork_to_merge_and_then_finds_it_merged(campaign, home, other):
    home.export("home.jsonl")
    verify = f"verify --against {home.checkpoint()}"
    assert "keelbook merge" in complaint(verify, campaign.path)
    assert "Cove" in printed(f"merge {other} --dry-run", campaign.path)
    assert document(f"merge {other}", campaign.path)["entry"] == 6
    assert document(verify, campaign.path)["relation"] == "merged"
    assert "holds nothing" in printed(f"merge {other}", campaign.path)
    assert f"From {other}" in printed("log", campaign.path)


def test_without_a_terminal_it_names_the_flags_that_decide(campaign, home):
    campaign.record(game("The cove", 13, "Us", "Them"))
    result = run("merge home.keelbook --format json", campaign.path)
    assert result.exit_code == 1 and "--decide game-5=theirs" in result.stderr
    assert json.loads(result.stdout)["questions"][0]["choices"] == ["ours", "theirs", "both"]
    assert len(campaign.log()) == 5
    printed("merge home.keelbook --decide game-5=theirs", campaign.path)
    assert campaign.log()[4].void


@pytest.mark.parametrize("last, code, entries", [("yes", 0, 8), ("", 1, 5)])
def test_a_terminal_asks_and_saves_only_when_told_to(campaign, home, last, code, entries):
    campaign.record(game("The cove", 13, "Us", "Them"))
    result = run("merge home.keelbook", campaign.path, typed=["7", "1", last])
    assert "likely double" in result.stderr
    assert (result.exit_code, len(campaign.log())) == (code, entries)


@pytest.mark.parametrize(("answer", "entries"), [("n", 4), ("y", 6)])
def test_a_terminal_shows_a_merge_without_questions_before_it_saves(campaign, home, answer, entries):
    result = run("merge home.keelbook", campaign.path, typed=[answer])
    assert result.output.index("Cove") < result.output.index("Merge it?")
    assert len(campaign.log()) == entries


def edit(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(statement)


SPOILT = {
    "another campaign": lambda path: (path.unlink(), Campaign.create(path).close()),
    "damaged or was edited at entry 4": lambda path: edit(
        path, "UPDATE stored_events SET state = CAST(replace(state, 'Cove', 'Cave') AS BLOB)"
    ),
    "Upgrade": lambda path: edit(path, "PRAGMA user_version = 2"),
    "damaged": lambda path: path.write_bytes(path.read_bytes()[:6000]),
    "keelbook salvage": lambda path: path.write_bytes(bytes(100) + path.read_bytes()[100:]),
    "neither": lambda path: path.write_bytes(b""),
    "not a Keelbook archive": lambda path: path.write_text('{"do": "turn"}\n'),
    "cannot be read": lambda path: path.unlink(),
}


@pytest.mark.parametrize("said", SPOILT)
def test_a_file_that_cannot_be_merged_gets_a_plain_message_and_nothing_changes(campaign, home, said):
    home.close()
    SPOILT[said](home.path)
    message = complaint("merge home.keelbook", campaign.path)
    assert said in message and "home.keelbook" in message and "keelbook-sent-" not in message
