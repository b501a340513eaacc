"""The dispute card: all that bears on one entry, with its outcome under each other reading."""

from collections.abc import Iterator, Sequence

from attrs import evolve, frozen

from commands.engine.dice_source import SlotDice
from commands.engine.names import Mint
from commands.engine.play import play
from commands.engine.run import SlotContext
from commands.past.restating import outcome
from ledger.errors import InvalidInput, KeelbookError
from ledger.events import Event
from ledger.model.campaign import RulingApplied
from ledger.model.rulings import Ruling
from ledger.places import Slot
from ledger.streams import CAMPAIGN
from ledger.text.language import _
from projections.battle.battles import battles
from projections.chronicle.feed import entry_in_short
from projections.narration import Narrator
from projections.record.card import Card, OtherReading, quarrels, state_before
from projections.record.citations import rules_applied, rules_cited
from projections.record.log import Log
from projections.replay.history import History
from projections.replay.story import Story
from projections.replay.world import World
from projections.rulebook.views import rulebook
from projections.rulebook.wording import citations


@frozen
class _Trial:
    story: Story
    slot: Slot
    before: World

    def other_readings(self) -> Iterator[OtherReading]:
        """Each reading that the entry cites, or that would have changed it."""
        recorded = self.story.slots[self.slot][-1].events
        cited = {event.fact.ruling for event in recorded if isinstance(event.fact, RulingApplied)}
        for ruling in Ruling:
            in_force = self.before.campaign.reading(ruling)
            for reading in (each for each in ruling.readings if each != in_force):
                try:
                    events = self._under({ruling: reading})
                except KeelbookError as error:
                    if ruling in cited or self._stands():
                        yield OtherReading(ruling, in_force, reading, False, (error.plain,))
                    continue
                same = outcome(events) == outcome(_uncited(recorded))
                if ruling in cited or (not same and self._stands()):
                    told = () if same else tuple(Narrator(self.story.world.name).tell(events))
                    yield OtherReading(ruling, in_force, reading, same, told)

    def _stands(self) -> bool:
        """Whether today's rules reproduce the entry at all. If not, no difference is a reading's doing."""
        try:
            events = self._under({})
        except KeelbookError:
            return False
        return outcome(events) == outcome(_uncited(self.story.slots[self.slot][-1].events))

    def _under(self, readings: dict[Ruling, str]) -> list[Event]:
        world, versions, entry = self.before.fork(), self.story.slots[self.slot][::-1], self.story.head + 1
        world.aggregates[CAMPAIGN] = evolve(world.campaign, readings=world.campaign.readings | readings)
        return _uncited(
            play(
                SlotContext(world, entry, Mint(entry), SlotDice(versions)), self.slot, versions[0].steps
            ).events
        )


def _uncited(events: Sequence[Event]) -> list[Event]:
    return [event for event in events if not isinstance(event.fact, RulingApplied)]


def card_for(history: History, number: int) -> Card:
    """`number` is the entry in question, or one that raised or settled a dispute about it."""
    story = history.story
    if number not in story.entries:
        raise InvalidInput(_("There is no entry {n}: the last one is {last}.", n=number, last=story.head))
    disputes = story.world.disputes()
    number = next((each.entry for each in disputes if number in (each.raised_in, each.settled_in)), number)
    slot = story.slot_of.get(number)
    events = story.slots[slot][-1].events if slot else ()
    before = story.order.world_before(slot or (number, 0))
    entry = Log(history.now()).entry(number)
    others = tuple(_Trial(story, slot, before).other_readings()) if slot and events else ()
    cited = rules_cited(events, (other.ruling for other in others))
    return Card(
        entry=entry,
        before=tuple(state_before(before, events)),
        rules=tuple(rules_applied(events)),
        other_readings=others,
        disputes=tuple(quarrels(story, number)),
        checkpoint=str(history.checkpoint()),
        battle=next(iter(battles(history.now(), entry.battle)), None) if entry.battle else None,
        cited=citations(rulebook(history.now().campaign), cited),
        headline=entry_in_short(history.now(), number).text,
    )
