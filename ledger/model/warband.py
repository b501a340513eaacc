"""A warband's stream: its purse, Luck, captain, prisoners, battles and open questions."""

from datetime import date

from attrs import Factory, evolve, field

from ledger.events import Event, Fact, fact
from ledger.model.candidate import Candidate, Rerolls
from ledger.model.flags import Flag
from ledger.model.holdings import Item, Offer, Ship
from ledger.model.questions import Question
from ledger.model.vocabulary import Nation, Source, Status
from ledger.references import BattleId, EntryNumber, OfficerId, QuestionId, StreamId
from ledger.value import frozen_value


@frozen_value
class Vacancy:
    """The captain is gone. `battle` is the one that killed him, if any."""

    battle: str | None


@frozen_value
class Adjustment:
    """The referee's penalty or award, in half points of the league."""

    halves: int
    reason: str
    entry: int


@frozen_value
class Warband:
    id: str
    name: str
    nation: Nation
    gold: int = 0
    luck: int = 0
    captain: str | None = None
    vacancy: Vacancy | None = None
    officers: tuple[str, ...] = ()
    prisoners: tuple[str, ...] = ()
    battles: tuple[str, ...] = ()
    last_fought: date | None = None
    """The latest day on which it fought, which need not be that of the last battle in the story."""
    owed: dict[str, Question] = Factory(dict)
    note: str | None = None
    items: dict[str, Item] = Factory(dict)
    ships: dict[str, Ship] = Factory(dict)
    sailors: int = 0
    offers: dict[str, Offer] = Factory(dict)
    candidates: tuple[Candidate, ...] = ()
    rerolls: Rerolls | None = None
    retired_in: int | None = None
    shared_after: tuple[str, ...] = ()
    """The battles to whose loot its Treasurer has added."""
    next_scenario: tuple[tuple[str, ...], str] | None = None
    """The sides and the name of a scenario that it has rolled and not yet played."""
    player: str | None = None
    flag: Flag | None = None
    """None until its player picks one."""
    tallies: dict[str, int] = Factory(dict)
    adjustments: tuple[Adjustment, ...] = ()
    requests: tuple[int, ...] = ()
    """The entries in which it left something for the referee, unless he declined."""

    @property
    def last_battle(self) -> str | None:
        return self.battles[-1] if self.battles else None


@fact("warband.founded/1")
class WarbandFounded(Fact):
    name: str
    nation: Nation
    note: str | None = None

    def evolve(self, outsider: Warband | None, event: Event) -> Warband:
        start = outsider or Warband(event.originator_id, self.name, self.nation)
        return evolve(start, name=self.name, nation=self.nation, note=self.note)


@fact("founding.differed/1")
class FoundingDiffered(Fact):
    """The warband was founded with another figure than the club's book had under `key`."""

    key: str
    given: int
    usual: int


@fact("officer.enlisted/1")
class OfficerEnlisted(Fact):
    officer: OfficerId

    def evolve(self, warband: Warband, event: Event) -> Warband:
        return evolve(warband, officers=(*warband.officers, self.officer))


@fact("gold.moved/1")
class GoldMoved(Fact):
    change: int
    cause: str
    source: Source
    subject: StreamId | None = None
    """The id of the officer or warband concerned."""
    text: str | None = None
    """A person's own words: the reason, or the name of what was bought."""
    listed: int | None = None
    """The list price, where another was paid."""
    remark: str | None = None
    """Why it was."""
    count: int = 1
    makes_up_for: EntryNumber | None = field(default=None, eq=False)
    """Older entries have it only in their command, and that is no difference."""

    def evolve(self, warband: Warband, event: Event) -> Warband:
        if self.cause == "treasurer" and event.stamp.battle:
            warband = evolve(warband, shared_after=(*warband.shared_after, event.stamp.battle))
        return evolve(warband, gold=warband.gold + self.change)


@fact("luck.moved/1")
class LuckMoved(Fact):
    change: int
    cause: str
    source: Source
    subject: StreamId | None = None
    text: str | None = None
    doubled_by: OfficerId | None = None
    """The Aristocrat who made this loss twice its size."""
    despite: Status | None = None
    """Captive, wounded or dead, if the doubling held in spite of that."""
    shortfall: int = 0
    """The points that the floor kept from being taken, or the cap from being added."""
    makes_up_for: EntryNumber | None = field(default=None, eq=False)

    def evolve(self, warband: Warband, event: Event) -> Warband:
        return evolve(warband, luck=warband.luck + self.change)


@fact("captain.appointed/1")
class CaptainAppointed(Fact):
    officer: OfficerId
    cause: str
    """"founding", "most-xp", "last-left" or "chosen"."""
    xp: int | None = None

    def evolve(self, warband: Warband, event: Event) -> Warband:
        return evolve(warband, captain=self.officer, vacancy=None)


@fact("captain.lost/1")
class CaptainLost(Fact):
    officer: OfficerId
    """Empty for a warband that joined the campaign with no living officer."""
    battle: BattleId | None = None

    def evolve(self, warband: Warband, event: Event) -> Warband:
        return evolve(warband, captain=None, vacancy=Vacancy(self.battle))


@fact("battle.joined/1")
class BattleJoined(Fact):
    battle: BattleId

    def evolve(self, warband: Warband, event: Event) -> Warband:
        day = max(event.stamp.day, warband.last_fought or date.min)
        return evolve(warband, battles=(*warband.battles, self.battle), last_fought=day, next_scenario=None)


@fact("prisoner.taken/1")
class PrisonerTaken(Fact):
    officer: OfficerId

    def evolve(self, warband: Warband, event: Event) -> Warband:
        return evolve(warband, prisoners=(*warband.prisoners, self.officer))


@fact("prisoner.gone/1")
class PrisonerGone(Fact):
    officer: OfficerId

    def evolve(self, warband: Warband, event: Event) -> Warband:
        return evolve(warband, prisoners=tuple(held for held in warband.prisoners if held != self.officer))


@fact("question.raised/1")
class QuestionRaised(Fact):
    question: Question

    def evolve(self, warband: Warband, event: Event) -> Warband:
        return evolve(warband, owed=warband.owed | {self.question.id: self.question})


@fact("question.closed/1")
class QuestionClosed(Fact):
    id: QuestionId

    def evolve(self, warband: Warband, event: Event) -> Warband:
        return evolve(warband, owed={key: owed for key, owed in warband.owed.items() if key != self.id})
