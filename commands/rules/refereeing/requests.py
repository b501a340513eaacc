"""Leaving commands for the referee to record, and his refusal to."""

import re
from typing import Annotated, Any

from commands.engine.fields import Entry, Label, Name, Reads, Reason, ask, list_of
from commands.engine.orders import Past, read_order
from commands.engine.parties import Owner, Parties, Referee
from commands.engine.registry import Command, command
from commands.engine.run import Run
from ledger.errors import InvalidInput, Refused
from ledger.model.requests import LetterDeclined, RequestDeclined, RequestMade
from ledger.references import Holds
from ledger.streams import CAMPAIGN
from ledger.text.language import N_, _
from projections.record.waiting import waiting
from projections.replay.story import Story

MOST_COMMANDS = 200
MOST_SEALS = 10_000


def _read_asked(raw: Any) -> dict[str, Any]:
    """The referee records it with his own rights, so it may hold nothing that is his to decide."""
    order = read_order(raw)
    decides = order.common.override or order.past != Past(as_of=order.past.as_of)
    if decides or not order.command.may_be_late or isinstance(order.command.parties(), Referee):
        raise InvalidInput(_("A request holds only what was played. The rest is the referee's to decide."))
    if not order.common.key:
        raise InvalidInput(_("Each command of a request needs a key of its own, so that it counts once."))
    return {key: value for key, value in order.in_full().items() if key != "by"}


Asked = Annotated[dict[str, Any], Reads(_read_asked)]


def _read_seal(raw: Any) -> str:
    if not (isinstance(raw, str) and re.fullmatch("[0-9a-f]{64}", raw)):
        raise InvalidInput(_("This is not an entry's seal."))
    return raw


Seal = Annotated[str, Reads(_read_seal)]


@command(
    "request",
    N_("Leave commands for the referee to record, such as a late game that clashes with a later one."),
    {
        "warband": "Sea Hounds",
        "commands": [{"do": "loot", "warband": "Sea Hounds", "gold": 5, "key": "cove"}],
    },
)
class Request(Command):
    may_be_late = False

    warband: Name = ask(N_("The warband that asks."))
    commands: Annotated[tuple[dict[str, Any], ...], list_of(Asked, longest=MOST_COMMANDS), Holds.COMMAND] = (
        ask(N_("The commands, each with a key."))
    )

    def parties(self) -> Parties:
        return Owner(self.warband)

    def carry_out(self, run: Run) -> None:
        if not self.commands:
            raise InvalidInput(_("There is nothing to record."), path=("commands",))
        warband = run.warband(self.warband)
        run.about(warband.id, None)
        battles = (each["name"] for each in self.commands if each["do"] == "battle")
        run.emit(warband.id, RequestMade(next(battles, None)))


@command(
    "decline", N_("Turn down what a player left for the referee."), {"entry": 44, "reason": "it is in #40"}
)
class Decline(Command):
    may_be_late = False

    reason: Reason = ask(N_("Why. The player is told."))
    entry: Entry | None = ask(N_("The entry that holds the request."), None)
    letter: Annotated[tuple[Seal, ...], list_of(Seal, longest=MOST_SEALS)] = ask(
        N_("In place of an entry, the seals of a letter's entries."), ()
    )
    sender: Label | None = ask(N_("The warband that the letter is from."), None)

    def parties(self) -> Parties:
        return Referee()

    def check_when_typed(self, story: Story) -> None:
        if self.entry and all(each.entry != self.entry for each in waiting(story)):
            raise self._not_waiting()

    def carry_out(self, run: Run) -> None:
        if self.letter and self.sender and not self.entry:
            own = next((each.id for each in run.world.warbands() if each.name == self.sender), None)
            if own:
                run.about(own, None)
            run.emit(own or CAMPAIGN, LetterDeclined(self.sender, self.reason))
            return
        if not self.entry or self.letter or self.sender:
            raise InvalidInput(_("Give either an entry, or a letter and its sender."), path=("entry",))
        warband = next((each for each in run.world.warbands() if self.entry in each.requests), None)
        if not warband:
            raise self._not_waiting()
        run.about(warband.id, None)
        run.emit(warband.id, RequestDeclined(self.entry, self.reason))

    def _not_waiting(self) -> Refused:
        return Refused(
            _("Entry {n} holds nothing that waits for the referee.", n=self.entry), path=("entry",)
        )
