"""What a game night prints: the sheets, and the table's rules as the club reads them."""

from collections.abc import Sequence

from attrs import frozen

from ledger.model.campaign import Campaign
from ledger.model.rulings import Ruling
from ledger.model.vocabulary import Fate
from ledger.text.language import _
from projections.book.house import HouseRule, house_rules
from projections.replay.history import History, Moment
from projections.replay.points import Cutter, Point, moment_of
from projections.rulebook.rules import GRENADES, MELEE, RAPIERS, SOLDIERS, WIND
from projections.rulebook.views import FixedReading, Rulebook, RuleLine, RulingLine, rulebook
from projections.warband.sheet import Sheet, sheet_at

AT_THE_TABLE = {
    GRENADES: ("A39",),
    MELEE: (),
    RAPIERS: (Ruling.RAPIER_LUCK, "A26"),
    WIND: (Ruling.WIND_AT_LIMIT, "A28"),
    SOLDIERS: (Ruling.SOLDIERS_RELOAD, "A31a", "A31b", "A32", "A33"),
}
"""The topics of the reference, each with the rulings and fixed readings that bear on it."""


@frozen
class ReferenceTopic:
    title: str
    rules: tuple[RuleLine, ...]
    rulings: tuple[RulingLine, ...]
    readings: tuple[FixedReading, ...]
    house_rules: tuple[HouseRule, ...] = ()
    """Those that replace a figure of its rules."""


@frozen
class Pack:
    sheets: tuple[Sheet, ...]
    reference: tuple[ReferenceTopic, ...]
    dodger_first: bool
    """Whether the club rolls a Dodger's die before the Surgeon's."""
    checkpoint: str
    campaign: str | None = None
    house_rules: tuple[HouseRule, ...] = ()
    further_die: bool = False
    """Whether a row of the club's injury table leads to a further one."""


def pack(history: History, warbands: Sequence[str], at: Point | None) -> Pack:
    """Without warbands it covers all who still play at that point."""
    found = [moment_of(history, name, at) for name in warbands]
    moment = Moment(history, Cutter(history, None).cut(at))
    found = found or [moment_of(history, band.id, at) for band in moment.warbands() if not band.retired_in]
    book = moment.campaign.book
    return Pack(
        sheets=tuple({band: sheet_at(then, band, at) for then, band in found}.values()),
        reference=_reference(moment.campaign),
        dodger_first=moment.campaign.reading(Ruling.INJURY_ORDER) == "dodger-first",
        checkpoint=str(history.checkpoint()),
        campaign=moment.campaign.name,
        house_rules=house_rules(book),
        further_die=any(book.get(f"injury.{result}.outcome") == Fate.TABLE for result in range(1, 7)),
    )


def _reference(campaign: Campaign) -> tuple[ReferenceTopic, ...]:
    book = rulebook(campaign)
    return tuple(_topic(book, _(title), bearing) for title, bearing in AT_THE_TABLE.items())


def _topic(book: Rulebook, title: str, bearing: Sequence[str]) -> ReferenceTopic:
    return ReferenceTopic(
        title,
        tuple(rule for rule in book.rules if rule.topic == title),
        tuple(ruling for ruling in book.rulings if ruling.id in bearing),
        tuple(reading for reading in book.readings if reading.id in bearing),
        tuple(rule for rule in book.house_rules if title == _(RAPIERS) and rule.id.startswith("items.")),
    )
