"""A campaign of every released format opens, whole. Never change a frozen file or its figures."""

import json
import shutil
from pathlib import Path

import pytest

from commands.engine.registry import COMMANDS
from exports.as_json import to_json
from keelbook import Campaign
from ledger.storage.application import FORMAT_VERSION
from ledger.storage.topics import TOPICS
from tests.support import do
from tools.freeze import topics_in

FILES = sorted((Path(__file__).parent / "frozen").glob("format-*.keelbook"))


@pytest.fixture(params=FILES, ids=lambda path: path.stem)
def frozen(request, tmp_path):
    with Campaign(shutil.copy(request.param, tmp_path)) as campaign:
        yield campaign, json.loads(request.param.with_suffix(".json").read_text("utf-8"))


def as_far_as(expected, actual):
    """`actual`, without the keys that later releases have added."""
    if isinstance(expected, dict):
        return {key: as_far_as(part, actual[key]) for key, part in expected.items()}
    if isinstance(expected, list):
        return [as_far_as(*pair) for pair in zip(expected, actual, strict=True)]
    return actual


def test_it_has_its_checkpoint_and_its_sheets(frozen):
    campaign, expected = frozen
    assert campaign.verify(expected["checkpoint"]).relation == "same"
    assert len(expected["sheets"]) > 10
    for view in expected["sheets"]:
        sheet = json.loads(to_json(campaign.sheet(view["warband"], view["at"], as_known=view["as_known"])))
        assert as_far_as(view["sheet"], sheet) == view["sheet"]


def test_it_is_told_archived_and_restored(frozen, tmp_path):
    campaign, expected = frozen
    assert all(entry.lines for entry in campaign.log())
    campaign.export(tmp_path / "archive.jsonl")
    with Campaign.restore(tmp_path / "archive.jsonl", tmp_path / "back.keelbook") as restored:
        assert restored.checkpoint() == expected["checkpoint"]


def test_todays_rules_decide_every_stored_command_as_it_was_decided(frozen):
    campaign, _expected = frozen
    founding = campaign.log()[0].commands[0]
    preview = campaign.record(do("correct", entry=1, with_=[founding], reason="the same again")).preview
    assert ([changed.entry for changed in preview.changed], preview.changes) == ([1], ())


def test_the_frozen_files_cover_this_format_with_every_event_and_command(tmp_path):
    assert f"format-{FORMAT_VERSION}" in [path.stem for path in FILES]
    topics, commands = set(), set()
    for path in FILES:
        with Campaign(shutil.copy(path, tmp_path)) as campaign:
            topics |= topics_in(campaign.path)
            commands |= {entry.do for entry in campaign.log()}
    assert (TOPICS.keys() - topics, COMMANDS.keys() - commands) == (set(), set())
