"""Each officer's career."""

from datetime import date
from itertools import groupby

from attrs import field, frozen

from ledger.events import Event
from ledger.model.warband import CaptainAppointed
from ledger.text.language import _, ngettext
from ledger.value import NOT_IN_JSON
from projections.chronicle.highlights import notes_on
from projections.chronicle.tale import life_told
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
    wins: int = 0
    """Of the battles in which he took part."""
    times_out: int = 0

    @property
    def record(self) -> str:
        if not self.battles:
            return _("No battles yet.") if self.officer.serving else _("No battles.")
        said = [
            ngettext("{n} battle", "{n} battles", self.battles),
            ngettext("{n} win", "{n} wins", self.wins) if self.wins else "",
            ngettext("out of action once", "out of action {n} times", self.times_out)
            if self.times_out
            else "",
        ]
        return f"{', '.join(filter(None, said))}."


@frozen
class Company:
    """A warband, with everyone who ever served in it."""

    warband: str
    notes: tuple[str, ...]
    careers: tuple[Career, ...]
    id: str = field(metadata=NOT_IN_JSON, eq=False)


def companies(moment: Moment) -> list[Company]:
    sheets = (sheet_of(moment, warband) for warband in moment.campaign.warbands)
    return [
        Company(s.warband, notes_on(moment, s.id), tuple(career(moment, man) for man in s.officers), s.id)
        for s in sheets
    ]


def career(moment: Moment, man: OfficerLine) -> Career:
    warband = moment.officer(man.id).warband
    fought = [each for each in map(moment.battle, moment.warband(warband).battles) if each.took_part(man.id)]
    commands = (
        event
        for event in moment.events(warband)
        if type(event.fact) is CaptainAppointed and event.fact.officer == man.id
    )
    life = sorted([*moment.events(man.id), *commands], key=lambda event: event.stamp.place)
    occasions = groupby(life, lambda event: (event.stamp.day, _battle(moment, event)))
    told = ((when, life_told(moment, list(events))) for when, events in occasions)
    return Career(
        man,
        len(fought),
        tuple(Deed(*when, text) for when, text in told if text),
        notes_on(moment, man.id),
        wins=sum(each.result_of(warband) == "won" for each in fought),
        times_out=sum(man.id in each.out for each in fought),
    )


def _battle(moment: Moment, event: Event) -> str | None:
    return moment.name(event.stamp.battle) if event.stamp.battle else None
