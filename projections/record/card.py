"""What a dispute card holds."""

from collections.abc import Sequence

from attrs import frozen

from ledger.events import Event
from ledger.model.dispute import Dispute
from ledger.model.rulings import Ruling
from ledger.streams import OFFICER, WARBAND, kind_of
from ledger.text.phrases import worded
from projections.battle.battles import BattleRecord
from projections.record.log import LogEntry, mentions
from projections.replay.story import Story
from projections.replay.world import World
from projections.rulebook.wording import Citation
from projections.warband.sheet import OfficerLine, sheet_of


@frozen
class Before:
    """A warband just before the entry, with the officers that the entry touches or who have an ability."""

    warband: str
    gold: int
    luck: int
    captain: str | None
    officers: tuple[OfficerLine, ...]


@frozen
class OtherReading:
    ruling: Ruling
    in_force: str
    reading: str
    same: bool
    lines: tuple[str, ...]


@frozen
class Quarrel:
    dispute: int
    entry: int
    claim: str
    claimed_by: str | None
    verdict: str | None
    settled_in: int | None
    settled_by: str | None
    claimed_by_link: bool | None = False
    settled_by_link: bool | None = False


@frozen
class Card:
    entry: LogEntry
    before: tuple[Before, ...]
    rules: tuple[str, ...]
    other_readings: tuple[OtherReading, ...]
    disputes: tuple[Quarrel, ...]
    checkpoint: str
    battle: BattleRecord | None = None
    """The entry's battle, with the sides that have confirmed it."""
    cited: tuple[Citation, ...] = ()
    """The rules that bear on it, with the passages that the club's book holds today."""
    headline: str = ""
    """The result in a sentence or two."""


def state_before(world: World, events: Sequence[Event]) -> list[Before]:
    streams = [event.originator_id for event in events if world.get(event.originator_id)]
    owners = (world.officer(each).warband if kind_of(each) == OFFICER else each for each in streams)
    sheets = [sheet_of(world, owner) for owner in dict.fromkeys(owners) if kind_of(owner) == WARBAND]
    return [
        Before(
            sheet.warband,
            sheet.gold,
            sheet.luck,
            sheet.captain,
            tuple(
                officer
                for officer in sheet.officers
                if (officer.ability and officer.serving)
                or any(mentions(event, officer.id) for event in events)
            ),
        )
        for sheet in sheets
    ]


def quarrels(story: Story, about: int | None = None) -> list[Quarrel]:
    return [quarrel_of(story, each) for each in story.world.disputes() if about in (None, each.entry)]


def quarrel_of(story: Story, dispute: Dispute) -> Quarrel:
    return Quarrel(
        dispute.raised_in,
        dispute.entry,
        worded(dispute.claim),
        story.entry(dispute.raised_in).by,
        dispute.verdict,
        dispute.settled_in,
        story.entry(dispute.settled_in).by if dispute.settled_in else None,
        story.entry(dispute.raised_in).linked,
        story.entry(dispute.settled_in).linked if dispute.settled_in else False,
    )
