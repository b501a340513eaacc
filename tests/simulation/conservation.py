"""Nothing comes from nowhere: every total on a sheet is the sum of recorded causes."""

from collections import Counter

from ledger.model.dice import DieRolled, Thrower
from ledger.model.gear import ItemGained, ItemLost
from ledger.model.warband import GoldMoved
from ledger.storage.application import Ledger
from projections.replay.history import History

PAYMENTS = ("paid", "received")


def stored_story(campaign):
    ledger = Ledger(campaign.path)
    story = History(ledger, ledger.check()).story
    ledger.close()
    return story


def check_dice(story, rolled):
    """`rolled` counts the roller's throws. Each is recorded once, and stays until its entry is amended."""
    recorded = Counter()
    for first, *later in story.slots.values():
        thrown = program_dice(first)
        recorded += thrown
        for version in later:
            assert program_dice(version) <= thrown
            assert program_dice(version) == thrown or as_typed(version) != as_typed(first)
    assert recorded == rolled


def program_dice(version):
    dice = (event.fact for event in version.events if type(event.fact) is DieRolled)
    return Counter(
        (die.purpose.sides, die.face) for die in dice if die.source is Thrower.APP and not die.carried
    )


def spare_rolls(story):
    """By entry, the program's dice for an injury that a late entry has since rolled for.

    The program rolls only what is missing, so they lie unused. Typed as table dice, they would be refused.
    """
    spare = {}
    for *_earlier, version in story.slots.values():
        dice = [event.fact for event in version.events if type(event.fact) is DieRolled]
        unused = {die.purpose.value for die in dice if die.source is Thrower.APP and die.unused}
        if "injury" in unused:
            spare[version.number] = unused
    return spare


def as_typed(version):
    return [step.command | {"override": None} for step in version.steps]


def check_conserved(campaign, story):
    facts = [event.fact for event in story.events()]

    made = Counter(f.item.id for f in facts if isinstance(f, ItemGained) and f.cause in ("bought", "found"))
    ended = Counter(f.item.id for f in facts if isinstance(f, ItemLost) and f.cause in ("sold", "lost"))
    held = Counter(item for warband in story.world.warbands() for item in warband.items)
    assert held + ended == made
    assert set(made.values()) <= {1}
    assert sum(f.change for f in facts if isinstance(f, GoldMoved) and f.cause == "ransom") == 0
    assert sum(f.change for f in facts if isinstance(f, GoldMoved) and f.cause.endswith(PAYMENTS)) == 0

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
