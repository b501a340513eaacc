"""Naming, as a turn ends, its battles that a side has not confirmed. They block nothing."""

from collections.abc import Iterator, Sequence

from attrs import evolve

from commands.engine.receipts import Receipt
from ledger.events import Event
from ledger.model.battle import Battle
from ledger.model.campaign import TurnEnded
from ledger.model.confirmation import BattleConfirmed
from ledger.places import END
from ledger.text.language import _
from ledger.text.spelling import quoted
from projections.battle.figures import figures_of, stands
from projections.replay.story import Story
from projections.replay.world import World


def with_unconfirmed(told: Receipt, events: Sequence[Event], story: Story) -> Receipt:
    """It reads only the turn that ends, so a script of many turns is not slowed."""
    if not events or type(ended := events[0].fact) is not TurnEnded:
        return told
    battles = sorted(
        {each.id: each for each in _fought(story.world, ended.turn)}.values(), key=lambda b: b.place
    )
    own: dict[str | None, list[Event]] = {battle.id: [] for battle in battles}
    for slot in story.order.between(battles[0].place[0], END[0]) if battles else ():
        for event in story.slots[slot][-1].events:
            battle = event.originator_id if type(event.fact) is BattleConfirmed else event.stamp.battle
            if battle in own:
                own[battle].append(event)
    waiting = [(each.name, sides) for each in battles if (sides := _waiting(each, own[each.id]))]
    lines = [
        _(
            "The battle {name} is not confirmed by: {warbands}.",
            name=quoted(name),
            warbands=", ".join(map(story.world.name, sides)),
        )
        for name, sides in waiting
    ]
    return evolve(told, lines=(*told.lines, *lines), unconfirmed=tuple(name for name, _sides in waiting))


def _fought(world: World, turn: int) -> Iterator[Battle]:
    for warband in world.warbands():
        for battle in map(world.battle, reversed(warband.battles)):
            if battle.turn < turn:
                break
            if battle.ended:
                yield battle


def _waiting(battle: Battle, events: Sequence[Event]) -> list[str]:
    given = [event.fact for event in events if type(event.fact) is BattleConfirmed]
    figures = figures_of(events) if given else ()
    agreed = {each.warband for each in given if stands(each, figures)}
    return [side for side in battle.warbands if side not in agreed]
