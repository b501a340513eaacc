"""Every battle with its events and figures, and which sides agree with them."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from datetime import date
from functools import partial
from itertools import groupby

from attrs import field, frozen

from ledger.events import Event
from ledger.model.confirmation import BattleConfirmed, BattleFigure
from ledger.text.language import _
from ledger.value import NOT_IN_JSON
from projections.battle.figures import covered_by, figure_in_words, figures_of
from projections.replay.history import Moment
from projections.replay.live import Fold, folded, kept


class BattleEvents(Fold):
    def __init__(self) -> None:
        self.played: dict[str, list[Event]] = defaultdict(list)
        """The battle and its aftermath, by its id, oldest battle first."""
        self.confirming: dict[str, list[Event]] = defaultdict(list)
        self.entries: dict[str, set[int]] = defaultdict(set)
        """Those that belong to it in any of their versions."""

    def take(self, moment: Moment, number: int, events: Sequence[Event]) -> None:
        for event in events:
            if type(event.fact) is BattleConfirmed:
                self.confirming[event.originator_id].append(event)
            elif event.stamp.battle:
                self.played[event.stamp.battle].append(event)
        for version in moment.history.story.versions(number):
            for battle in filter(None, {event.stamp.battle for event in version.events}):
                self.entries[battle].add(number)


@frozen
class FigureLine:
    kind: str
    warband: str
    """Whose figure it is."""
    subject: str
    amount: int
    text: str
    figure: BattleFigure = field(metadata=NOT_IN_JSON, eq=False)


@frozen
class Confirmation:
    warband: str
    entry: int
    by: str | None
    by_referee: bool
    """The referee confirmed for that side."""
    stands: bool
    gone: tuple[str, ...]
    """If it has lapsed: the figures that it covered and that no longer stand."""
    come: tuple[str, ...]
    """And those that it did not cover."""
    changed_in: tuple[int, ...]
    """The entries since that have added to the battle's figures, or restated them."""
    warband_id: str = field(metadata=NOT_IN_JSON, eq=False)

    @property
    def text(self) -> str:
        if self.stands and self.by_referee:
            return _("The referee confirmed it for {warband} in #{n}.", warband=self.warband, n=self.entry)
        if self.stands:
            return _("Confirmed by {warband} in #{n}.", warband=self.warband, n=self.entry)
        said = [_("The confirmation by {warband} in #{n} has lapsed.", warband=self.warband, n=self.entry)]
        if self.changed_in:
            said.append(_("Changed in {entries}.", entries=", ".join(f"#{n}" for n in self.changed_in)))
        said += [_("Was: {figures}.", figures="; ".join(self.gone))] if self.gone else []
        said += [_("Now: {figures}.", figures="; ".join(self.come))] if self.come else []
        return " ".join(said)


@frozen
class BattleRecord:
    name: str
    turn: int
    day: date
    entry: int
    warbands: tuple[str, ...]
    ended: bool
    confirmed_by: tuple[str, ...]
    figures: tuple[FigureLine, ...]
    confirmations: tuple[Confirmation, ...]
    """For each side that has confirmed: one that stands, or else its last."""
    id: str = field(metadata=NOT_IN_JSON, eq=False)
    warband_ids: tuple[str, ...] = field(metadata=NOT_IN_JSON, eq=False)
    typed_by: frozenset[str | None] = field(default=frozenset(), metadata=NOT_IN_JSON, eq=False)
    """The authors of the entries and corrections that gave its figures."""

    @property
    def unconfirmed(self) -> tuple[str, ...]:
        return tuple(name for name in self.warbands if name not in self.confirmed_by)

    @property
    def silent(self) -> tuple[str, ...]:
        """The sides that have given no confirmation, not even one that has lapsed."""
        return tuple(name for name in self.warbands if all(c.warband != name for c in self.confirmations))

    @property
    def agreement(self) -> list[str]:
        """Who stands behind the figures and who does not, in words."""
        said = [each.text for each in self.confirmations]
        if self.silent:
            said.append(_("Not confirmed by: {warbands}.", warbands=", ".join(self.silent)))
        return said


def battles(moment: Moment, name: str | None = None) -> list[BattleRecord]:
    """Oldest first. With `name`, only the battle that has it."""
    index = folded(moment, BattleEvents)
    return [
        kept(
            moment,
            ("battle", key),
            partial(_record, key, events, index.confirming[key], index.entries[key]),
            len(events),
        )
        for key, events in index.played.items()
        if moment.get(key) and name in (None, moment.name(key))
    ]


def _record(
    key: str, events: Sequence[Event], confirming: Sequence[Event], entries: Collection[int], moment: Moment
) -> BattleRecord:
    battle, figures = moment.battle(key), figures_of(events)
    chosen: dict[str, Confirmation] = {}
    for each in (_confirmation(moment, event, figures, entries) for event in confirming):
        if each.stands or not (each.warband_id in chosen and chosen[each.warband_id].stands):
            chosen[each.warband_id] = each
    confirmations = tuple(chosen[side] for side in battle.warbands if side in chosen)
    return BattleRecord(
        name=battle.name,
        turn=battle.turn,
        day=battle.day,
        entry=events[0].stamp.number,
        warbands=tuple(map(moment.name, battle.warbands)),
        ended=battle.ended,
        confirmed_by=tuple(each.warband for each in confirmations if each.stands),
        figures=tuple(_line(moment, figure) for figure in figures if figure.kind != "side"),
        confirmations=confirmations,
        id=key,
        warband_ids=battle.warbands,
        typed_by=frozenset(
            moment.history.story.entry(entry).by
            for entry, own in groupby(events, lambda event: event.stamp.entry)
            if figures_of(own)
        ),
    )


def _line(moment: Moment, figure: BattleFigure) -> FigureLine:
    warband = moment.name(moment.owner(figure.subject) or figure.subject)
    text = figure_in_words(figure, moment.name)
    return FigureLine(figure.kind, warband, moment.name(figure.subject), figure.amount, text, figure)


def _confirmation(
    moment: Moment, event: Event, figures: Sequence[BattleFigure], entries: Collection[int]
) -> Confirmation:
    fact, number = event.fact, event.stamp.number
    assert isinstance(fact, BattleConfirmed)
    covered, now = Counter(fact.figures), covered_by(fact, figures)
    changes = () if covered == now else _changes(moment, event.originator_id, entries, fact)
    return Confirmation(
        warband=moment.name(fact.warband),
        entry=number,
        by=moment.history.story.entry(number).by,
        by_referee=not fact.by_player,
        stands=covered == now,
        gone=tuple(figure_in_words(each, moment.name) for each in covered - now),
        come=tuple(figure_in_words(each, moment.name) for each in now - covered),
        changed_in=tuple(sorted(each for each in changes if each > number)),
        warband_id=fact.warband,
    )


def _changes(
    moment: Moment, battle: str, entries: Collection[int], confirmation: BattleConfirmed
) -> set[int]:
    """The entries that have added to the figures that it covers, or restated them, among the battle's own."""
    story, found = moment.history.story, set()
    for number in (each for each in entries if story.slot_of[each][0] <= moment.cut.at[0][0]):
        before: Counter[BattleFigure] = Counter()
        for version in story.versions(number):
            own = (event for event in version.events if event.stamp.battle == battle)
            after = covered_by(confirmation, figures_of(own))
            if version.entry <= moment.cut.known_at and before != after:
                found.add(version.entry)
            before = after
    return found
