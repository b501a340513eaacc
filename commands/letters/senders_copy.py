"""The sender's copy as it would be if he had typed his commands here, with a player's rights.

Each entry keeps its number, since later commands hold ids that are made of it. So one that is left out
leaves a void entry in its place.
"""

from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile

from attrs import evolve

from commands.engine.dice_source import ClaimedRolls
from commands.engine.draft import Draft
from commands.engine.entry_writer import EntryWriter
from commands.engine.permissions import Player, refusal
from commands.engine.play import Played
from commands.letters.chains import Chain, continued
from commands.letters.claimed_entries import Claimed, Known, claimed_entries
from commands.letters.text import damaged
from commands.merging.outcome import Answers
from commands.merging.views import Choice, MergeQuestion
from ledger.entries import COMMAND_VERSION, EntryRecorded, Origin, Step
from ledger.errors import InvalidInput, NotAllowed, Refused
from ledger.events import Event, Stamp
from ledger.text.language import _
from projections.replay.history import History

_REFUSALS = (InvalidInput, Refused, NotAllowed)


class Sender:
    def __init__(self, ours: History, chain: Chain, warband: str, answers: Answers) -> None:
        self.warband, self.answers = warband, answers
        self.known = Known(ours, chain.fork)
        self.claimed = claimed_entries(ours, chain, self.known)
        self.questions: list[MergeQuestion] = []
        self.told: dict[int, tuple[str, ...]] = {}
        """What each entry does, or would do if it were allowed."""
        self.name = ""
        """The warband's."""
        self._events: list[Event] = []
        self._left_out: set[int] = set()
        self._own = {each.number for each in self.claimed if each.seal == each.own_seal}
        self._at = start = ours.as_it_stood(chain.fork)
        self._undoable = {
            number
            for number in range(1, chain.fork + 1)
            if (origin := start.story.entry(number).origin) and origin.letter and origin.copy == self._name()
        }
        group: list[Claimed] = []
        for each in self.claimed:
            group.append(each)
            if not each.continued or each is self.claimed[-1]:
                self._take(group)
                group = []
        if not self._name():
            raise damaged()
        events = [self._marked(event) for event in self._events]
        story = self._at.story
        story.entries |= {e.stamp.entry: e for e in events if type(e.fact) is EntryRecorded}
        self.history = continued(start.with_draft(events, story), chain, events)

    def _name(self, history: History | None = None) -> str:
        self.name = getattr((history or self._at).story.world.get(self.warband), "name", self.name)
        return self.name

    def _take(self, group: Sequence[Claimed]) -> None:
        """Late entries that were judged together are so again, unless one of them is in question."""
        if len(group) > 1 and not any(map(self._is_settled, group)):
            with suppress(*_REFUSALS):
                return self._keep(self._decide(group, as_player=True))
        for each in group:
            draft = self._closing(each) if each.closes_a_merge else self._judge(each)
            self._keep(draft or self._void(each))
        return None

    def _is_settled(self, entry: Claimed) -> bool:
        return bool(self.known.decline_of(entry)) or self.known.was_left_out(entry)

    def _judge(self, entry: Claimed) -> Draft | None:
        """None leaves it out."""
        if self.known.was_left_out(entry):
            return None
        held, beyond = entry.seal in self.known.held, None
        try:
            try:
                draft = self._decide([entry], as_player=True)
            except NotAllowed:
                draft = self._decide([entry], as_player=False)
                beyond = _("Entry {n} of the letter goes beyond a player's rights.", n=entry.number)
        except _REFUSALS as error:
            if not held:
                said = _("Entry {n} of the letter cannot stand: {reason}", n=entry.number, reason=error.plain)
                self._ask(entry, said, Choice.VOID)
            return None
        if held:
            return draft
        if beyond and entry.command["do"] == "confirm":
            self._ask(entry, _("A letter cannot confirm a battle for another warband."), Choice.VOID)
            return None
        if declined := self.known.decline_of(entry):
            said = _("Entry {n} of the letter was declined: {reason}", n=entry.number, reason=declined[1])
            beyond = f"{beyond} {said}" if beyond else said
        # While the question is open, what follows is shown as if it were allowed.
        return (
            None if beyond and self._ask(entry, beyond, Choice.ALLOW, Choice.VOID) is Choice.VOID else draft
        )

    def _ask(self, entry: Claimed, prompt: str, *choices: Choice) -> Choice | None:
        told = self.told.get(entry.number, ())
        question = MergeQuestion(f"letter-{entry.number}", prompt, (), told, choices)
        return self.answers.note(question, self.questions)

    def _decide(self, group: Sequence[Claimed], *, as_player: bool) -> Draft:
        if group[0].follows is not None:
            with suppress(InvalidInput, Refused):
                placed = group[0].command | {"as_of": str(group[0].follows)}
                return self._written([evolve(group[0], command=placed), *group[1:]], as_player)
        return self._written(group, as_player)

    def _written(self, group: Sequence[Claimed], as_player: bool) -> Draft:
        writer = EntryWriter(self._at, group[0].recorded, None)
        for each in group:
            player = Player(each.command.get("by", ""), self.warband)
            writer.player = self._may_undo(each, player) if as_player else None
            writer.now, writer.day, writer.roller = each.recorded, each.day, ClaimedRolls(each.faces)
            listed = len(writer.story.world.campaign.warbands)
            writer.record(each.command)
            if writer.story.head != each.number:  # Its key has been used.
                raise Refused(_("It is recorded already."))
            world = writer.story.world
            if as_player and len(world.campaign.warbands) > listed and not world.get(self.warband):
                raise refusal(player)
        for each, receipt in zip(group, writer.finish(), strict=True):
            self.told[each.number] = tuple(receipt.lines)
        self._name(writer.draft.history())
        return writer.draft

    def _may_undo(self, entry: Claimed, player: Player) -> Player:
        """A name is only typed, so what is his own is what has come in his warband's letters."""
        if entry.command["do"] != "undo":
            return player
        story = self._at.story
        targets = [
            entry.command.get("entry", story.head),
            *(e["entry"] for e in entry.command.get("also", ())),
        ]
        if not self._undoable.issuperset(targets):
            raise refusal(player)
        return evolve(player, name=story.entry(targets[0]).by)  # type: ignore[arg-type]  # Both may be unsigned.

    def _void(self, entry: Claimed) -> Draft:
        self._left_out.add(entry.number)
        command = {key: value for key, value in entry.command.items() if key != "key"}
        record = EntryRecorded(Step(command, COMMAND_VERSION, entry.day), entry.recorded, late=True)
        draft, slot = Draft(self._at), (entry.number, 0)
        draft.rewrite(
            Stamp(entry.number, (slot, 0), entry.day), record, {slot: Played((), ())}, draft.story.world
        )
        return draft

    def _closing(self, entry: Claimed) -> Draft:
        """What a merge worked out in the sender's copy is worked out here afresh."""
        number, draft = entry.number, Draft(self._at)
        earlier = reversed(self.claimed[: number - self.claimed[0].number])
        for each in takewhile(lambda it: it.merged_in == number and not it.closes_a_merge, earlier):
            first = draft.story.entries[each.number]  # So that the sender can undo that merge.
            draft.story.entries[each.number] = evolve(
                first, fact=draft.story.entry(each.number).changed(merged_in=number)
            )
        step = Step(entry.command, COMMAND_VERSION, entry.day)
        record = EntryRecorded(step, entry.recorded, merged_in=number, kept=entry.kept)
        draft.rewrite(Stamp(number, ((number, 0), 0), entry.day), record, {}, draft.story.world)
        return draft

    def _keep(self, draft: Draft) -> None:
        self._undoable |= self._own & {event.stamp.entry for event in draft.events}
        self._events += draft.events
        self._at = draft.history()

    def _marked(self, event: Event) -> Event:
        """A rival's entry that is left out goes by the sender's seal, so his own letter can bring it."""
        if type(event.fact) is not EntryRecorded:
            return event
        entry = self.claimed[event.stamp.entry - self.claimed[0].number]
        is_new_void = entry.number in self._left_out and entry.seal not in self.known.held
        origin = Origin(self.name, entry.number, entry.own_seal if is_new_void else entry.seal, letter=True)
        return evolve(event, fact=self._at.story.entry(entry.number).changed(origin=origin))
