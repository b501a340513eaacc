"""Every frozen campaign opens, whole, and can be corrected. Never change a frozen file or its figures."""

import json
import shutil

import pytest

from exports.as_json import to_json
from keelbook import Campaign
from ledger.storage.application import FORMAT_VERSION
from tests.support import do, found, man
from tools.freeze import FROZEN, freeze, unfrozen
from tools.frozen_contents import NEVER_STORED, parts_in

FILES = sorted(FROZEN.glob("format-*.keelbook"))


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
    assert {view["warband"] for view in expected["sheets"]} == set(campaign.warbands()) != set()
    for view in expected["sheets"]:
        sheet = json.loads(to_json(campaign.sheet(view["warband"], view["at"], as_known=view["as_known"])))
        assert as_far_as(view["sheet"], sheet) == view["sheet"]


def test_it_is_told_archived_and_restored(frozen, tmp_path):
    campaign, expected = frozen
    assert all(entry.lines for entry in campaign.log())
    campaign.export(tmp_path / "archive.jsonl")
    with Campaign.restore(tmp_path / "archive.jsonl", tmp_path / "back.keelbook") as restored:
        assert restored.checkpoint() == expected["checkpoint"]


def decided_otherwise(campaign):
    """The entries that come out differently when all are decided again, each by its own revision."""
    nothing = do("remember", figures={"items.unheard-of.price": 1})
    correction = do("correct", entry=1, insert="before", with_=[nothing], reason="to run them all again")
    preview = campaign.record(correction).preview
    assert preview.changes == ()
    return [
        each.entry for each in preview.changed if each.entry > 1 or not set(each.before) <= set(each.after)
    ]


def test_todays_rules_decide_every_stored_command_as_it_was_decided(frozen):
    campaign, _expected = frozen
    assert decided_otherwise(campaign) == []


def test_the_frozen_files_hold_every_fact_field_and_command():
    """What is new may still change its shape, so until a release this only reminds."""
    assert f"format-{FORMAT_VERSION}" in [path.stem for path in FILES]
    assert not any(NEVER_STORED & parts_in(path) for path in FILES)
    if lacking := unfrozen():
        pytest.xfail(f"Before a release, run python -m tools.freeze for: {', '.join(sorted(lacking))}")


def test_freezing_adds_a_file_for_a_new_field_and_leaves_the_others_alone(tmp_path):
    founding = found("Larks", "dutch", man("Piet"))
    plain, noted = (json.dumps(each).encode() for each in (founding, founding | {"note": "from Texel"}))
    first = freeze(plain, tmp_path)
    before, lacking = {path: path.read_bytes() for path in tmp_path.iterdir()}, unfrozen(tmp_path)
    with pytest.raises(SystemExit, match="nothing that is not frozen"):
        freeze(plain, tmp_path)
    second = freeze(noted, tmp_path)
    assert (first.stem, second.stem) == (f"format-{FORMAT_VERSION}", f"format-{FORMAT_VERSION}-2")
    assert lacking - unfrozen(tmp_path) == {"warband.founded/1 note"}
    assert {path: path.read_bytes() for path in before} == before


def test_confirmations_and_merges_of_an_earlier_release_stand_as_they_did(tmp_path):
    """Two copies of one campaign. At Reef, sailors and a ship were lost before it was confirmed."""
    with Campaign(shutil.copy(FROZEN / "format-1-5.keelbook", tmp_path)) as club:
        confirmed = {each.name: each.confirmed_by for each in club.battles()}
        assert confirmed == {"Reef": ("Larks",), "Cove": ("Чайки",), "Bay": (), "Bay (2)": ("Larks",)}
        gold = {each.warband: each.gold for each in club.sheets()}
        club.merge(shutil.copy(FROZEN / "format-1-6.keelbook", tmp_path))
        assert {each.warband: each.gold for each in club.sheets()} == gold | {"Чайки": gold["Чайки"] + 7}
