"""The sender's copy as it would be if he had typed his commands here, with a player's rights.

Each entry keeps its number, since later commands hold ids that are made of it. So one that is left out
leaves a void entry in its place.
"""

from collections.abc import Collection, Sequence
from contextlib import suppress
from itertools import takewhile

from attrs import evolve, frozen

from commands.engine.dice_source import ClaimedRolls
from commands.engine.draft import Draft
from commands.engine.entry_writer import EntryWriter
from commands.engine.names import label_of, numbered
from commands.engine.permissions import Player, refusal
from commands.engine.play import Played
from commands.engine.receipts import Blocked
from commands.letters.chains import Chain, continued
from commands.letters.claimed_entries import Claimed, Known, claimed_entries, unnumbered
from commands.letters.text import damaged
from commands.merging.outcome import Answers
from commands.merging.renumbering import same_candidate
from commands.merging.views import Choice, MergeQuestion
from ledger.entries import COMMAND_VERSION, EntryRecorded, Origin, Step
from ledger.errors import InvalidInput, NotAllowed, Refused
from ledger.events import Event, Stamp
from ledger.places import Slot
from ledger.streams import BATTLE
from ledger.text.language import _
from projections.replay.history import History
from projections.replay.world import World

_REFUSALS = (InvalidInput, Refused, NotAllowed)


@frozen
class OnPhone:
    """What is different where a phone takes the letter."""

    known: Known
    left_out: Collection[int]
    is_own: bool
    """The phone wrote it, and has judged the rivals' entries in it already."""


class Sender:
    def __init__(
        self, ours: History, chain: Chain, warband: str, answers: Answers, phone: OnPhone | None = None
    ) -> None:
        self.warband, self._phone, self._is_own = warband, phone, bool(phone and phone.is_own)
        self.known = phone.known if phone else Known(ours, chain.fork)
        self.claimed = claimed_entries(ours, chain, self.known)
        self.name = ""
        """The warband's."""
        self._fork, self._start = chain.fork, ours.as_it_stood(chain.fork)
        self._replay(answers, asks_of_rivals=self._needs_rivals())
        if not self._name():
            raise damaged()
        events = [self._marked(event) for event in self._events]
        story = self._at.story
        story.entries |= {e.stamp.entry: e for e in events if type(e.fact) is EntryRecorded}
        self.history = continued(self._start.with_draft(events, story), chain, events)

    def _needs_rivals(self) -> bool:
        """A rival's entry that would be a question waits for his own letter, unless the sender's need it."""
        if self._is_own or not any(each.rival and each.seal not in self.known.held for each in self.claimed):
            return False
        self._replay(Answers(), asks_of_rivals=False)
        if not (refused := {*self.refused}):
            return False
        self._replay(Answers(), asks_of_rivals=True)
        return bool(refused - {*self.refused})

    def _replay(self, answers: Answers, *, asks_of_rivals: bool) -> None:
        self.answers, self._asks_of_rivals = answers, asks_of_rivals
        self.questions: list[MergeQuestion] = []
        self.told: dict[int, tuple[str, ...]] = {}
        """What each entry does, or would do if it were allowed."""
        self.refused: dict[int, str] = {}
        """Why an entry cannot stand."""
        self.absent = {each.number for each in self.claimed if each.on_top}
        """The entries that travel as nothing."""
        self.left_out: set[int] = set()
        self._events: list[Event] = []
        self._asked_of: dict[str, int] = {}
        """For each rival, the place among `questions` of the one about his entries."""
        self._at = start = self._start
        self._undoable = {
            number
            for number in range(1, self._fork + 1)
            if (origin := start.story.entry(number).origin) and origin.letter and origin.copy == self._name()
        }
        rest = self.claimed
        while rest:
            size = next((n for n, each in enumerate(rest, 1) if not each.continued), len(rest))
            rest = rest[self._take_placed(rest) or self._take(rest[:size]) :]

    def _name(self, history: History | None = None) -> str:
        self.name = getattr((history or self._at).story.world.get(self.warband), "name", self.name)
        return self.name

    def _take_placed(self, rest: Sequence[Claimed]) -> int:
        """A merge placed its entries at once, so a game may block later ones until its injuries follow."""
        for size, each in enumerate(rest, 1):
            if each.follows is None or self._is_settled(each):
                break
            try:
                self._keep(self._written([*map(self._placed, rest[:size])], as_player=True))
            except Blocked:
                continue
            except _REFUSALS:
                break
            return size
        return 0

    def _take(self, group: Sequence[Claimed]) -> int:
        """Late entries that were judged together are so again, unless one of them is in question."""
        if len(group) > 1 and not any(each.closes_a_merge or self._is_settled(each) for each in group):
            with suppress(*_REFUSALS):
                self._keep(self._decide(group, as_player=True))
                return len(group)
        for each in group:
            draft = self._closing(each) if each.closes_a_merge else self._judge(each)
            self._keep(draft or self._void(each))
        return len(group)

    def _is_settled(self, entry: Claimed) -> bool:
        is_spared = bool(self._phone and entry.number in self._phone.left_out)
        return is_spared or bool(self.known.decline_of(entry)) or self.known.was_left_out(entry)

    def _judge(self, entry: Claimed) -> Draft | None:
        """None leaves it out."""
        if self.known.was_left_out(entry):
            return None
        draft, beyond, why = None, False, ""
        try:
            try:
                draft = self._decide([entry], as_player=True)
            except NotAllowed:
                draft, beyond = self._decide([entry], as_player=False), True
        except _REFUSALS as error:
            why = error.plain
        if entry.seal in self.known.held:
            return draft
        if self._phone and entry.number in self._phone.left_out:
            return None
        declined, confirms = self.known.decline_of(entry), beyond and entry.command["do"] == "confirm"
        if draft and not beyond and not declined:
            return draft
        if entry.rival and (not draft or confirms or not self._asks_of_rivals):
            self.absent.add(entry.number)
            return None
        if not draft:
            self.refused[entry.number] = why
            said = _("Entry {n} of the letter cannot stand: {reason}", n=entry.number, reason=why)
            self._ask(entry, said, Choice.VOID)
            return None
        if confirms:
            self._ask(entry, _("A letter cannot confirm a battle for another warband."), Choice.VOID)
            return None
        # While the question is open, what follows is shown as if it were allowed.
        return None if self._ask_leave(entry, beyond, declined) is Choice.VOID else draft

    def _ask_leave(self, entry: Claimed, beyond: bool, declined: tuple[int, str] | None) -> Choice | None:
        if entry.rival and not declined:
            return self._ask_of_rival(entry, entry.rival)
        said = [_("Entry {n} of the letter goes beyond a player's rights.", n=entry.number)] * beyond
        if declined:
            said += [_("Entry {n} of the letter was declined: {reason}", n=entry.number, reason=declined[1])]
        return self._ask(entry, " ".join(said), Choice.ALLOW, Choice.VOID)

    def _ask_of_rival(self, entry: Claimed, rival: str) -> Choice | None:
        """One question covers all that came out of his letter."""
        if (index := self._asked_of.setdefault(rival, len(self.questions))) == len(self.questions):
            said = _(
                "The sender took these entries from a letter of {warband}, and his own need them. "
                "Take that letter first, or decide here.",
                warband=rival,
            )
            return self._ask(entry, said, Choice.ALLOW, Choice.VOID)
        asked = self.questions[index]
        self.questions[index] = evolve(
            asked, theirs=(*asked.theirs, *self.told[entry.number]), about=(*asked.about, entry.number)
        )
        return asked.answer

    def _ask(self, entry: Claimed, prompt: str, *choices: Choice) -> Choice | None:
        number, told = entry.number, self.told.get(entry.number, ())
        question = MergeQuestion(
            f"letter-{number}", prompt, (), told, choices, about=(number,), reason=self.refused.get(number)
        )
        return self.answers.note(question, self.questions)

    def _decide(self, group: Sequence[Claimed], *, as_player: bool) -> Draft:
        if group[0].follows is not None:
            with suppress(InvalidInput, Refused):
                return self._written([self._placed(group[0]), *group[1:]], as_player)
        return self._written(group, as_player)

    def _placed(self, entry: Claimed) -> Claimed:
        follows = entry.follows
        while follows in self.left_out:  # What is left in its place stands at the end.
            follows = self._claimed(follows).follows
        return (
            entry if follows is None else evolve(entry, command=entry.command | {"as_of": f"place:{follows}"})
        )

    def _claimed(self, number: int) -> Claimed:
        return self.claimed[number - self._fork - 1]

    def _written(self, group: Sequence[Claimed], as_player: bool) -> Draft:
        writer = EntryWriter(self._at, group[0].recorded, None)
        gone = {*self.left_out, *(self._phone.left_out if self._phone else ())}
        for each in group:
            is_held = each.seal in self.known.held
            if not is_held and each.needs & (gone - {each.number}):
                raise Refused(_("It depends on an entry that does not count."))
            player = Player(each.command.get("by", ""), self.warband)
            is_judged = as_player and not (each.rival and (is_held or self._is_own))
            writer.player = self._may_undo(each, player) if is_judged else None
            writer.now, writer.day, writer.roller = each.recorded, each.day, ClaimedRolls(each.faces)
            listed = len(writer.story.world.campaign.warbands)
            writer.as_typed = _as_typed(each, writer.story.world)
            writer.record(writer.as_typed.command)
            if writer.story.head != each.number:  # Its key has been used.
                raise Refused(_("It is recorded already."))
            world = writer.story.world
            if is_judged and len(world.campaign.warbands) > listed and not world.get(self.warband):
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
        self.left_out.add(entry.number)
        command = {key: value for key, value in entry.command.items() if key != "key"}
        draft, slot = Draft(self._at), (entry.number, 0)
        here = self.known.seen.get(entry.seal)  # An undo that this copy has already fills no slot.
        empty: dict[Slot, Played] = (
            {} if here and here not in self.known.story.slot_of else {slot: Played((), ())}
        )
        record = EntryRecorded(Step(command, COMMAND_VERSION, entry.day), entry.recorded, late=bool(empty))
        draft.rewrite(Stamp(entry.number, (slot, 0), entry.day), record, empty, draft.story.world)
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
        self._undoable |= {n for n in {e.stamp.entry for e in draft.events} if self._is_his(self._claimed(n))}
        self._events += draft.events
        self._at = draft.history()

    def _is_his(self, entry: Claimed) -> bool:
        """His word that it was first typed on his phone does not hold against the letter that brought it."""
        if not entry.again:
            return entry.seal == entry.own_seal
        origin = self.known.story.entry(held).origin if (held := self.known.held.get(entry.seal)) else None
        return self._is_own or not (origin and origin.letter) or origin.copy == self.name

    def _marked(self, event: Event) -> Event:
        """A rival's entry that is left out goes by the sender's seal, so his own letter can bring it."""
        if type(event.fact) is not EntryRecorded:
            return event
        entry = self._claimed(event.stamp.entry)
        is_new_void = entry.number in self.left_out and entry.seal not in self.known.held
        seal = entry.own_seal if is_new_void and not entry.again else entry.seal
        is_rivals = self._is_own or any(
            entry.number in self.questions[n].about for n in self._asked_of.values()
        )
        sender = entry.rival if entry.rival and is_rivals and not is_new_void else self.name
        origin = Origin(sender, entry.number, seal, letter=True, again=self._is_own and not entry.rival)
        return evolve(event, fact=self._at.story.entry(entry.number).changed(origin=origin))


def _as_typed(entry: Claimed, world: World) -> Step:
    """A merge in the sender's copy numbered battles and candidates anew, and so does this."""
    step = Step(entry.command, COMMAND_VERSION, entry.day, entry.names)
    typed = step.command.get("battle", "")
    meant = world.get(entry.names.get(label_of(BATTLE, typed)) or entry.names.get(BATTLE, ""))
    if meant and world.battle_called(typed) is not meant and unnumbered(meant.name) == unnumbered(typed):
        step = evolve(step, command=step.command | {"battle": meant.name})
    if not entry.merged_in:
        return step
    if step.command["do"] == "battle" and world.battle_called(name := step.command["name"]):
        taken = {each for kind, each in world.named if kind == BATTLE}
        return evolve(step, command=step.command | {"name": numbered(name, taken)})
    return same_candidate(world, step)
