"""Over generated campaigns: whatever is not listed here as starting afresh is the same in the next season.

So a new field of a sheet or of an aggregate fails until the season carries it, or it is listed.
"""

from contextlib import closing

import pytest
from attrs import fields, has

from keelbook import Campaign
from ledger.storage.application import Ledger
from ledger.streams import OFFICER, WARBAND, is_id, kind_of
from projections.replay.history import History
from tools.generator import generate

AFRESH = {
    "Sheet": {"turn", "checkpoint", "entry", "when", "id", "campaign", "retired", "owed"},
    "OfficerLine": {"id"},
    "Campaign": {"id", "turn", "name", "follows", "warbands", "ruled_in", "pairings", "joined_in"},
    "Warband": {
        *("battles", "last_fought", "shared_after", "vacancy", "retired_in", "adjustments"),
        "flag",  # A default one is stored from then on. The sheets' flags are compared.
        "owed",  # The test compares the questions themselves.
        *("offers", "candidates", "rerolls", "next_scenario", "requests"),  # Each is reported as a loose end.
    },
    "Officer": {"joined", "awards", "captured_in", "injured_in", "treated_in"},
    "Item": {"id"},
    "Ship": {"id"},
    "Modification": {"free"},  # It only adds a remark to the receipt of a sale.
}
IN_ANY_ORDER = {"prisoners", "items", "ships", "stripped"}


def plain(value, moment):
    """Comparable between two campaigns: with names for ids, and without the men who are gone."""
    if has(type(value)):
        kept = (each.name for each in fields(type(value)))
        return {
            key: _field(value, key, moment) for key in kept if key not in AFRESH.get(type(value).__name__, ())
        }
    if isinstance(value, tuple):
        return [plain(each, moment) for each in value if not _is_gone(each, moment)]
    if isinstance(value, dict):
        return {key: plain(each, moment) for key, each in value.items()}
    if isinstance(value, str) and is_id(value):
        if kind_of(value) in (OFFICER, WARBAND):
            return moment.name(value)
        return next((each.items[value].name for each in moment.warbands() if value in each.items), None)
    return value


def _field(record, key, moment):
    value = getattr(record, key)
    if (key == "stripped" and not record.captor) or (key == "away_for" and not getattr(record, "away", 1)):
        return None  # Left over from a captivity or an absence that has ended.
    if key not in IN_ANY_ORDER:
        return plain(value, moment)
    return sorted(plain(tuple(value.values()) if isinstance(value, dict) else value, moment), key=repr)


def _is_gone(value, moment):
    if isinstance(value, str):
        return is_id(value) and kind_of(value) == OFFICER and moment.officer(value).gone
    return not getattr(value, "serving", True)


def everything(campaign, warbands):
    with closing(Ledger(campaign.path)) as ledger:
        now = History(ledger, ledger.check()).now()
        found = {"campaign": plain(now.campaign, now)}
        for sheet in map(campaign.sheet, warbands):
            parts = sheet, now.warband(sheet.id), tuple(now.serving(sheet.id))
            found[sheet.warband] = [plain(part, now) for part in parts]
        return found


@pytest.mark.parametrize("seed", range(4))
def test_every_carried_warband_is_as_it_was(seed, campaign, tmp_path):
    script, compared = generate(420, warbands=4 + seed, seed=seed), 0
    for start in range(0, len(script), 60):
        campaign.apply(script[start : start + 60])
        names, owed = campaign.warbands(), campaign.owed()
        tallies = [each.name for name in names for each in campaign.tallies(name) if each.total]
        made = campaign.next_season(tmp_path / f"{start}.keelbook", warbands=names, keep_tallies=tallies)
        with Campaign(made.path) as new:
            assert new.warbands() == names
            asked = [(each.warband, each.prompt, each.dice_due) for each in new.owed()]
            for each in owed:
                if each.procedure == "candidate":
                    assert each.prompt in " ".join(made.loose_ends)
                elif each.procedure != "starting-xp":
                    asked.remove((each.warband, each.prompt, each.dice_due))
            # An owed figure or heir that can now be settled is, and may change the sheet.
            waiting = {each.warband for each in owed if each.procedure == "starting-xp"}
            settled = [name for name in names if campaign.sheet(name).captain and name not in waiting]
            assert everything(new, settled) == everything(campaign, settled)
            assert all(man.serving for name in names for man in new.sheet(name).officers)
            assert (new.chronicle().battles, new.chronicle().dead, new.verify().ok) == ([], (), True)
            compared += len(settled)
    assert compared > 20
