"""What a reader could record, put straight to the permissions and the rules. Nothing is decided or copied."""

from datetime import date
from typing import Any

from attrs import frozen

from commands.engine.common_fields import Common
from commands.engine.dice_source import SlotDice
from commands.engine.names import Mint
from commands.engine.orders import Restating, read_order
from commands.engine.permissions import Player, check_fields, check_reach, check_undo, is_party
from commands.engine.run import Run, SlotContext
from commands.rules.aftermath.experience import may_advance
from commands.rules.market.holdings import check_ship_can_pass
from commands.rules.market.ships import Prize, is_first_ship
from ledger.entries import COMMAND_VERSION, Step
from ledger.errors import InvalidInput, NotAllowed, Refused
from ledger.model.holdings import Ship
from projections.replay.history import History
from projections.replay.story import Story


@frozen
class ShipsOnOffer:
    prizes: tuple[tuple[str, str], ...]
    """Each as its owner's id and its name."""
    starting: bool
    """A ship that is bought now counts as the starting ship, with no override."""


def allows(history: History, raw: Any, player: Player) -> bool:
    """False only if it is not his to record. What else is wrong with it, the command itself will say."""
    order, story = read_order(raw), history.story
    try:
        check_fields(player, order, story.world)
        if isinstance(order.command, Restating) and (plan := order.command.plan(history, order)):
            check_undo(player, story, plan, order.past.also)
        else:
            check_reach(player, order, _onlooker(story, order.common))
    except NotAllowed:
        return False
    except (InvalidInput, Refused):
        pass
    return True


def free_to_advance(story: Story, warband: str) -> list[str]:
    run = _onlooker(story, Common())
    return [man.id for man in run.world.serving(warband) if may_advance(run, man)]


def ships_on_offer(story: Story, taker: str, player: Player | None) -> ShipsOnOffer:
    run = _onlooker(story, Common())
    rivals = [
        each for each in run.world.warbands() if each.id != taker and each.ships and not each.retired_in
    ]
    prizes = (
        (rival.id, ship.name)
        for rival in rivals
        if not player or is_party(player.warband, Prize(warband=taker, from_=rival.id).parties(), run)
        for ship in rival.ships.values()
        if _can_pass(run, ship, rival.id, taker)
    )
    return ShipsOnOffer(tuple(prizes), is_first_ship(run.world.warband(taker)))


def _can_pass(run: Run, ship: Ship, giver: str, taker: str) -> bool:
    try:
        check_ship_can_pass(run, ship, giver, taker)
    except Refused:
        return False
    return True


def _onlooker(story: Story, common: Common) -> Run:
    """It stands on today's own world, so it is for checks alone: nothing may be emitted through it."""
    number = story.head + 1
    context = SlotContext(story.world, number, Mint(number), SlotDice())
    return Run(context, ((number, 0), 0), Step({}, COMMAND_VERSION, date.min), common, ())
