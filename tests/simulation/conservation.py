"""Nothing comes from nowhere: every total on a sheet is the sum of recorded causes."""

from collections import Counter

from ledger.model.gear import ItemGained, ItemLost
from ledger.model.warband import GoldMoved
from ledger.storage.application import Ledger
from projections.replay.history import History


def check_conserved(campaign):
    ledger = Ledger(campaign.path)
    story = History(ledger, ledger.check()).story
    ledger.close()
    facts = [event.fact for event in story.events()]

    made = Counter(f.item.id for f in facts if isinstance(f, ItemGained) and f.cause in ("bought", "found"))
    ended = Counter(f.item.id for f in facts if isinstance(f, ItemLost) and f.cause in ("sold", "lost"))
    held = Counter(item for warband in story.world.warbands() for item in warband.items)
    assert held + ended == made
    assert set(made.values()) <= {1}
    assert sum(f.change for f in facts if isinstance(f, GoldMoved) and f.cause == "ransom") == 0

    on_sheets = 0
    for name in campaign.warbands():
        sheet = campaign.sheet(name)
        for figure in ("gold", "luck"):
            assert sum(line.change for line in campaign.why(name, figure).lines) == getattr(sheet, figure)
        on_sheets += sum(
            stack.count for stacks in (sheet.hold, *(o.gear for o in sheet.officers)) for stack in stacks
        )
        assert not any(officer.gear for officer in sheet.officers if not officer.serving)
    assert on_sheets == held.total()
