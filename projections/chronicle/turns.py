"""The season in order: its battles, its turns, and Luck and gold along the way."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from functools import partial

from attrs import field, frozen

from ledger.events import Event
from ledger.model.battle import BattleBegan
from ledger.model.campaign import TurnEnded
from ledger.model.warband import GoldMoved, LuckMoved, WarbandFounded
from ledger.places import is_in_order, slot_number
from ledger.text.language import N_, _
from ledger.value import NOT_IN_JSON
from projections.battle.battles import BattleEvents
from projections.chronicle.bookkeeping import battle_accounts
from projections.chronicle.highlights import events_of, is_story, notes_on, told
from projections.chronicle.results import in_a_row, upset_in
from projections.chronicle.tale import between_games, tale
from projections.league.standings import standings
from projections.replay.history import Cut, Moment
from projections.replay.live import folded, kept


@frozen
class BattleSummary:
    name: str
    day: date
    turn: int
    sides: tuple[str, ...]
    ended: bool
    winners: tuple[str, ...]
    out: tuple[str, ...]
    lines: tuple[str, ...]
    """The battle and its aftermath in a few sentences, beginning with what mattered most."""
    notes: tuple[str, ...]
    id: str = field(metadata=NOT_IN_JSON, eq=False)
    side_ids: tuple[str, ...] = field(metadata=NOT_IN_JSON, eq=False)
    entered: date | None = None
    """The day on which it was typed, if it was typed late, inserted or moved."""
    draw: bool = False
    soldiers_won: bool = False

    @property
    def result(self) -> str:
        """In one sentence, or none if it is not known."""
        if self.winners:
            return _("Won by: {names}.", names=", ".join(self.winners))
        return _("The game is drawn.") if self.draw else _("The soldiers win.") if self.soldiers_won else ""


@frozen
class Accounts:
    """The bookkeeping of a battle, or of what belongs to none."""

    battle: str | None
    lines: tuple[str, ...]


@frozen
class Turn:
    number: int
    before: tuple[str, ...]
    """What happened before its first battle."""
    battles: tuple[BattleSummary, ...]
    after: tuple[str, ...]
    """What else belongs to none of its battles."""
    lead: str | None = None
    """Who led the table at its end, if that had changed."""
    accounts: tuple[Accounts, ...] = ()


@frozen
class Series:
    """A warband's Luck or gold over time. None stands for the time before it was founded."""

    warband: str
    by_battle: tuple[int | None, ...]
    """Before the campaign's first battle, then after each battle and all that came before the next."""
    by_turn: tuple[int | None, ...]
    """At the end of each turn. The last is the figure at the cut."""
    id: str = field(metadata=NOT_IN_JSON, eq=False)


def battle_summaries(moment: Moment) -> list[BattleSummary]:
    """In story order."""
    return [
        kept(moment, ("summary", battle), partial(_summary, battle, events), len(events))
        for battle, events in folded(moment, BattleEvents).played.items()
        if moment.get(battle)
    ]


def battle_of(event: Event) -> str | None:
    return event.originator_id if type(event.fact) is BattleBegan else event.stamp.battle


def _summary(battle_id: str, events: Sequence[Event], moment: Moment) -> BattleSummary:
    battle = moment.battle(battle_id)
    slot = battle.place[0]
    typed = moment.history.story.entry(slot_number(slot)).recorded
    return BattleSummary(
        name=battle.name,
        day=battle.day,
        turn=battle.turn,
        sides=tuple(map(moment.name, battle.warbands)),
        ended=battle.ended,
        winners=tuple(map(moment.name, battle.winners)),
        out=tuple(map(moment.name, battle.out)),
        lines=tuple(each.text for each in tale(moment, battle, events, upset_in(moment, battle))),
        notes=notes_on(moment, battle_id),
        id=battle_id,
        side_ids=battle.warbands,
        entered=None if is_in_order(slot) else typed.date(),
        draw=battle.draw,
        soldiers_won=battle.soldiers_won,
    )


def turns(moment: Moment, events: Sequence[Event]) -> list[Turn]:
    """Those in which something happened."""
    battles: dict[int, list[BattleSummary]] = defaultdict(list)
    for summary in battle_summaries(moment):
        battles[summary.turn].append(summary)
    between: dict[tuple[int, bool], list[Event]] = defaultdict(list)
    turn, fought = 1, False
    for event in events:
        if type(event.fact) is TurnEnded:
            turn, fought = event.fact.turn + 1, False
        elif type(event.fact) is BattleBegan:
            fought = True
        elif not battle_of(event) and is_story(event):
            between[turn, fought].append(event)
    played, leads = folded(moment, BattleEvents).played, _leads(moment, events)

    def whole(n: int) -> Turn:
        accounts = [
            *(
                Accounts(b.name, battle_accounts(moment, list(filter(is_story, played[b.id]))))
                for b in battles[n]
            ),
            Accounts(None, told(moment, [*between[n, False], *between[n, True]])),
        ]
        before, after = (
            tuple(each.text for each in between_games(moment, between[n, at])) for at in (False, True)
        )
        return Turn(n, before, tuple(battles[n]), after, leads.get(n), tuple(e for e in accounts if e.lines))

    return [each for each in map(whole, range(1, max([turn, *battles]) + 1)) if each.accounts or each.battles]


def _leads(moment: Moment, events: Sequence[Event]) -> dict[int, str]:
    """By turn. Luck and gold alone give nobody the lead."""
    found: dict[int, str] = {}
    led: list[str] = []
    for event in events:
        if type(event.fact) is TurnEnded:
            then = Moment(moment.history, Cut(event.stamp.place, moment.cut.known_at))
            first = [row for row in standings(then) if row.place == 1 and not row.retired]
            if any(row.wins or row.draws for row in first) and (ids := [row.id for row in first]) != led:
                names, led = in_a_row(ids, moment.name), ids
                said = (
                    N_("{names} shared the lead.") if ids[1:] else N_("{names} took the lead in the table.")
                )
                found[event.fact.turn] = _(said, names=names)
    return found


def series(moment: Moment, of: str, events: Sequence[Event] | None = None) -> list[Series]:
    """`of` is "gold" or "luck"."""
    kind = GoldMoved if of == "gold" else LuckMoved
    balances: dict[str, int] = {}
    marks: dict[type, list[dict[str, int]]] = {BattleBegan: [], TurnEnded: []}
    for event in events_of(moment) if events is None else events:
        fact = event.fact
        if type(fact) in marks:
            marks[type(fact)].append(balances.copy())
        elif type(fact) is WarbandFounded:
            balances[event.originator_id] = 0
        elif type(fact) is kind and isinstance(fact, GoldMoved | LuckMoved):
            balances[event.originator_id] += fact.change

    def along(mark: type, warband: str) -> tuple[int | None, ...]:
        return tuple(then.get(warband) for then in (*marks[mark], balances))

    return [Series(moment.name(id_), along(BattleBegan, id_), along(TurnEnded, id_), id_) for id_ in balances]
