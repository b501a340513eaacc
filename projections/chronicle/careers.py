"""Each officer's career."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import date

from attrs import field, frozen

from ledger.events import Event
from ledger.model.battle import BattleBegan
from ledger.model.officer import GameMissed, XpGained
from ledger.model.warband import CaptainAppointed
from ledger.streams import OFFICER, kind_of
from ledger.value import NOT_IN_JSON
from projections.chronicle.highlights import is_story, notes_on, told
from projections.replay.history import Moment
from projections.warband.sheet import OfficerLine, sheet_of


@frozen
class Deed:
    day: date
    battle: str | None
    text: str


@frozen
class Career:
    officer: OfficerLine
    battles: int
    deeds: tuple[Deed, ...]
    notes: tuple[str, ...]


@frozen
class Company:
    """A warband, with everyone who ever served in it."""

    warband: str
    notes: tuple[str, ...]
    careers: tuple[Career, ...]
    id: str = field(metadata=NOT_IN_JSON, eq=False)


def companies(moment: Moment, events: Sequence[Event]) -> list[Company]:
    fought: Counter[str] = Counter()
    lives: dict[str, dict[tuple[date, str | None], list[Event]]] = defaultdict(lambda: defaultdict(list))
    for event in events:
        if type(event.fact) is BattleBegan:
            fought.update(officer for side in event.fact.sides for officer in side.fought)
        elif officer := _whose_deed(event):
            lives[officer][event.stamp.day, _battle(moment, event)].append(event)

    def career(line: OfficerLine) -> Career:
        deeds = (Deed(*when, " ".join(told(moment, deed))) for when, deed in lives[line.id].items())
        return Career(line, fought[line.id], tuple(deeds), notes_on(moment, line.id))

    sheets = (sheet_of(moment, warband) for warband in moment.campaign.warbands)
    return [Company(s.warband, notes_on(moment, s.id), tuple(map(career, s.officers)), s.id) for s in sheets]


def _whose_deed(event: Event) -> str | None:
    if type(event.fact) is CaptainAppointed:
        return event.fact.officer
    worth_telling = is_story(event) and type(event.fact) not in (XpGained, GameMissed)
    return event.originator_id if worth_telling and kind_of(event.originator_id) == OFFICER else None


def _battle(moment: Moment, event: Event) -> str | None:
    return moment.name(event.stamp.battle) if event.stamp.battle else None
