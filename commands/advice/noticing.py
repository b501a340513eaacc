"""Finding the doubts about one command, before it is decided and after."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import date
from typing import Any

from commands.advice.doubts import (
    AgainstTheBook,
    DayToCome,
    Doubt,
    FatalAnswer,
    OddResult,
    SameGame,
    WhereItBelongs,
)
from commands.engine.names import Mint, Names
from commands.engine.orders import Order
from commands.engine.receipts import BookChange
from commands.tabletop.helper import Helper
from ledger.entries import COMMAND_VERSION, Step
from ledger.errors import InvalidInput
from ledger.events import Event
from ledger.model.battle import BattleEnded, SideAdded, SurrenderAccepted
from ledger.model.officer import Officer, OfficerDied
from ledger.model.warband import Warband
from ledger.places import END, Slot
from ledger.text.language import _
from ledger.text.spelling import quoted
from projections.battle.same_game import recorded_game
from projections.replay.lateness import EarlierPlace, played_earlier, turn_at
from projections.replay.story import Story
from projections.replay.world import World


def warbands_named(order: Order, world: World) -> list[str]:
    """The ids of a battle's sides, or of the warband that another command is about, as far as they exist."""
    written, found = order.written(), []
    names = Names(world, Step({}, COMMAND_VERSION, date.min), Mint(0), None)
    for name in written.get("warbands") or filter(None, [written.get("warband")]):
        with suppress(InvalidInput):
            found.append(names.warband(name).id)
    if officer := written.get("officer"):
        with suppress(InvalidInput):
            return [names.officer(officer, found).warband]
    return found


def turn_of_a_game(story: Story, order: Order, day: date) -> WhereItBelongs | None:
    """For a battle that does not say where it stands."""
    if not (place := played_earlier(story, day, warbands_named(order, story.world))):
        return None
    if played := next((each for each in place.choices if each.by_its_day), None):
        return WhereItBelongs(
            _("By its day, it goes where it was played: {place}.", place=played.label), place=place
        )
    if place.battle:
        return _judged_too_late(place, day)
    turn = next(each.turn for each in place.choices if each.turn != story.world.campaign.turn or each.battle)
    return WhereItBelongs(_("If it was played in turn {n}, it can be moved there.", n=turn), place=place)


def same_game(story: Story, order: Order, slot: Slot | None) -> SameGame | None:
    twin = recorded_game(story.world, turn_at(story, slot or END[0]), warbands_named(order, story.world))
    if not twin:
        return None
    words = _("These warbands already have a battle in this turn: {name}.", name=quoted(twin.name))
    return SameGame(words, battle=twin.name)


def overtaken(story: Story, events: Sequence[Event]) -> WhereItBelongs | None:
    """For an entry that has just been added to the end, although its warband has fought since its day."""
    day, world, fought = events[0].stamp.day, story.world, set()
    for stream in {event.originator_id for event in events}:
        subject = world.get(stream)
        warband = world.get(subject.warband) if type(subject) is Officer else subject
        if type(warband) is Warband and warband.last_fought and warband.last_fought > day:
            fought.add(warband.id)
    place = played_earlier(story, day, fought, game=False) if fought else None
    return _judged_too_late(place, day) if place else None


def refused_too_late(story: Story, order: Order) -> WhereItBelongs | None:
    """A command from an earlier day may be refused only for what has happened since."""
    if not (day := order.common.date) or isinstance(order.command, Helper):  # A helper merely wants its dice.
        return None
    if not (place := played_earlier(story, day, warbands_named(order, story.world) or None, game=False)):
        return None
    words = _(
        "To have it judged as things stood on {day}, give it as_of {as_of}.",
        day=day,
        as_of=f'"{place.as_of}"',
    )
    return WhereItBelongs(words, place=place)


def _judged_too_late(place: EarlierPlace, day: date) -> WhereItBelongs:
    words = _(
        "It is dated {day}, before the battle {battle}, but it was judged after that battle. "
        "If it was played first, it can be moved there.",
        day=day,
        battle=quoted(place.battle),
    )
    return WhereItBelongs(words, place=place)


def day_to_come(order: Order, today: date) -> DayToCome | None:
    day = order.common.date
    return (
        DayToCome(_("It is dated {day}, which has not come yet.", day=day)) if day and day > today else None
    )


def in_the_outcome(
    order: Order, events: Sequence[Event], book: Mapping[str, Any], world: World
) -> Iterator[Doubt]:
    """`book` is as it was before the events, and `world` as they left it."""
    for event in events:
        fact = event.fact
        if isinstance(fact, BattleEnded | SideAdded | SurrenderAccepted) and (
            fact.surrenders or getattr(fact, "winners", ())
        ):
            # A scenario may let a side give up the field and still win.
            battle = world.battle(event.originator_id)
            for winner in battle.winners:
                if any(each.by == winner for each in battle.surrenders):
                    name = world.name(winner)
                    yield OddResult(
                        _(
                            "Warning: {warband} both surrenders and wins. Check that this is meant.",
                            warband=name,
                        )
                    )
    for event in events if order.command.do == "answer" else ():
        if isinstance(event.fact, OfficerDied):
            yield FatalAnswer(_("This answer costs {name} his life.", name=world.name(event.originator_id)))
    for key, value in book.items() if order.common.remember else ():
        if (now := world.campaign.book.get(key)) != value:
            change = BookChange(key, value, now).in_words
            yield AgainstTheBook(_("This changes the club's book for everybody. {change}.", change=change))
