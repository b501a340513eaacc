"""The narrator, and the table of who tells which fact."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any, TypeVar

from ledger.events import Event, Fact, RuleWaived
from ledger.model.campaign import RulingApplied
from ledger.model.dice import DieRolled, RollDeclined, Thrower, Unused
from ledger.model.inputs import InputUnused
from ledger.model.warband import QuestionRaised
from ledger.text.language import _
from projections.warband.reasons import Namer

Teller = Callable[[Any, Event, "Narrator"], str | list[str]]
T = TypeVar("T", bound=Teller)

TELLERS: dict[type[Fact], Teller] = {}
_COUNTED: dict[type[Fact], Callable[..., str | list[str]]] = {}
_FOOTNOTES = (RollDeclined, InputUnused, RulingApplied, RuleWaived, QuestionRaised)


def tells(kind: type[Fact], *, counted: bool = False) -> Callable[[T], T]:
    """A teller that is `counted` takes a further argument: how many like facts it tells at once."""

    def register(teller: T) -> T:
        TELLERS[kind] = teller
        if counted:
            _COUNTED[kind] = teller
        return teller

    return register


class Narrator:
    """`balances` holds the gold and Luck of each warband so far; without it no running total is told."""

    def __init__(self, name: Namer, balances: dict[tuple[str, str], int] | None = None) -> None:
        self.name = name
        self.balances = balances

    def names(self, streams: Iterable[str]) -> str:
        return ", ".join(map(self.name, streams))

    def subject(self, event: Event) -> str:
        return self.name(event.originator_id)

    def running(self, event: Event, of: str, change: int) -> str:
        if self.balances is None:
            return ""
        before = self.balances.get((event.originator_id, of), 0)
        self.balances[event.originator_id, of] = before + change
        return f" ({before} -> {before + change})"

    def sentences(self, event: Event) -> list[str]:
        teller = TELLERS.get(type(event.fact))
        return _lines(teller(event.fact, event, self)) if teller else []

    def in_runs(self, events: Iterable[Event]) -> Iterator[tuple[Event, list[str]]]:
        """Each event that has sentences, with them. A run of events that read alike is told once."""
        told = [(event, said) for event in events if (said := self.sentences(event))]
        for said, same in groupby(told, key=lambda pair: pair[1]):
            run = [event for event, _said in same]
            first, count = run[0], len(run)
            if count == 1:
                yield first, said
            elif teller := _COUNTED.get(type(first.fact)):
                yield first, _lines(teller(first.fact, first, self, count))
            else:
                yield first, [f"{said[0]} (×{count})", *said[1:]]

    def tell(self, events: Sequence[Event]) -> list[str]:
        """One entry: what happened, then its dice, then the rulings, waivers and questions."""
        happened = self.in_runs(e for e in events if not isinstance(e.fact, _FOOTNOTES))
        main = [line for _event, said in happened for line in said]
        notes = [line for e in events if isinstance(e.fact, _FOOTNOTES) for line in self.sentences(e)]
        return [*main, *self._dice(events), *notes]

    def _dice(self, events: Sequence[Event]) -> list[str]:
        thrown: dict[str, list[str]] = {}
        for event in events:
            if isinstance(event.fact, DieRolled):
                thrown.setdefault(event.originator_id, []).append(die_in_words(event.fact))
        return [
            _("Dice for {name}: {dice}.", name=self.name(subject), dice="; ".join(dice))
            for subject, dice in thrown.items()
        ]


def _lines(told: str | list[str]) -> list[str]:
    return [told] if isinstance(told, str) else told


def die_in_words(die: DieRolled) -> str:
    remarks = []
    if die.source is Thrower.APP:
        remarks.append(_("rolled by the program"))
    if die.source is Thrower.PHONE:
        remarks.append(_("rolled on the player's own device"))
    if die.carried:
        remarks.append(_("thrown earlier"))
    if die.replaces is not None:
        remarks.append(_("corrected from {face}", face=die.replaces))
    if die.unused is Unused.WAITING:
        remarks.append(_("waiting for an answer"))
    elif die.unused:
        remarks.append(_("unused: {why}", why=die.unused.label))
    return f"{die.purpose.label} {die.face}" + (f" ({', '.join(remarks)})" if remarks else "")
