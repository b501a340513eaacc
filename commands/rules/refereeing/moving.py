"""Giving an entry another place in the story."""

from commands.engine.fields import Entry, Reason, ask
from commands.engine.orders import Order, PointText, Restating
from commands.engine.parties import Parties, Referee
from commands.engine.registry import command, kind_of_command
from commands.past.edits import Edit, Plan
from commands.past.later_entries import slot_of
from commands.past.placing import Placing
from ledger.errors import Refused
from ledger.model.battle import BattleBegan
from ledger.model.warband import QuestionClosed, QuestionRaised
from ledger.places import Slot, slot_number
from ledger.text.language import N_, _
from projections.replay.history import History
from projections.replay.story import Version


@command(
    "move",
    N_("Give an entry another place in the story. It keeps its day, and a battle takes its aftermath along."),
    {"entry": 21, "as_of": "turn:1", "reason": "it was played first"},
)
class Move(Restating):
    entry: Entry = ask(N_("The entry to move."))
    as_of: PointText = ask(
        N_("Its new place: after an entry, turn:2, before:BATTLE, battle:BATTLE or a day.")
    )
    reason: Reason = ask(N_("Why."))

    def parties(self) -> Parties:
        return Referee()

    def plan(self, history: History, order: Order) -> Plan:
        story, placing = history.story, Placing(history)
        first = story.slots[slot_of(story, self.entry)][-1]
        if not _may_move(first):
            raise Refused(
                _(
                    "Entry {n} cannot be moved: it is void, a turn's end, a ruling, a dispute or a verdict.",
                    n=self.entry,
                )
            )
        moved = _with_aftermath(first, placing)
        gap = placing.at(self.as_of) or (story.head, placing.entry)
        new = {slot: (*gap, index, slot_number(slot)) for index, slot in enumerate(moved)}
        standing = [slot for slot in placing.slots if story.slots[slot][-1].steps]
        if sorted(standing, key=lambda slot: new.get(slot, slot)) == standing:
            raise Refused(_("That would change nothing in entry {n}.", n=self.entry))
        edits = {slot: Edit() for slot in new.values()}
        edits[new[first.slot]] = Edit(keep=order.common.override, target=True)
        return Plan(edits, reason=self.reason)


def _may_move(version: Version) -> bool:
    return bool(version.steps) and all(kind_of_command(step.command).may_be_late for step in version.steps)


def _with_aftermath(first: Version, placing: Placing) -> list[Slot]:
    """The entry, the entries of any battle that begins in it, and the answers to their questions."""
    battles = {event.originator_id for event in first.events if type(event.fact) is BattleBegan}
    moved, asked = [], set[str]()
    for slot in (first.slot, *placing.following(first.slot)):
        version = placing.story.slots[slot][-1]
        facts = [event.fact for event in version.events]
        answers = any(step.command["do"] == "answer" for step in version.steps) and any(
            type(fact) is QuestionClosed and fact.id in asked for fact in facts
        )
        follows = answers or any(event.stamp.battle in battles for event in version.events)
        if version is first or (follows and _may_move(version)):
            moved.append(slot)
            asked |= {fact.question.id for fact in facts if type(fact) is QuestionRaised}
    return moved
