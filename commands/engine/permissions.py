"""What a player may record: what concerns his own warband, and the aftermath of its battles.

It is checked before the command runs, so that no refusal comes after a roll. Whatever is not allowed
here is the referee's, so a new command is closed to other players' warbands until it is listed.
"""

from typing import Any

from attrs import frozen

from commands.engine.edits import Plan
from commands.engine.registry import Order
from commands.engine.run import Run
from ledger.errors import NotAllowed
from ledger.model.dice import Thrower
from ledger.text.language import _
from ledger.text.spelling import fold
from projections.replay.story import Story

REFEREES = {"correct", "ruling", "settle", "turn", "remember", "retire"}
CAPTORS = {"release", "hang", "take"}
FOR_EITHER_SIDE = {"injury", "capture", "loot", "xp", "luck", "muster", "rapier"}
AFTERMATH_QUESTIONS = {"injury", "treasurer"}


@frozen
class Player:
    name: str
    warband: str | None = None
    """Its id. A player who has none yet may found or import one."""


def refusal(player: Player) -> NotAllowed:
    return NotAllowed(
        _("{name} may record only for their own warband and its battles. Ask the referee.", name=player.name)
    )


def check_fields(order: Order) -> None:
    """What can be told from the command alone."""
    if order.command.do in REFEREES or order.common.override or getattr(order.command, "also", None):
        raise NotAllowed(_("Only the referee may do that."))


def check_undo(player: Player, story: Story, plan: Plan) -> None:
    """A player may take back his own plain entry, unless the program rolled for it or it was corrected."""
    record = story.entry(plan.undoes) if plan.undoes else None
    versions = [version for slot in plan.edits for version in story.slots[slot]]
    rolled = any(
        getattr(e.fact, "source", None) is Thrower.APP for version in versions for e in version.events
    )
    # Undoing an earlier entry runs this one again, which makes a version but corrects nothing.
    wordings = [[step.command for step in version.steps] for version in versions]
    corrected = any(each != wordings[0] for each in wordings)
    if not record or record.restates or record.by != player.name or rolled or corrected:
        raise NotAllowed(
            _("A player can undo only their own entry, and not the program's dice. Ask the referee.")
        )


def check_book(before: dict[str, Any], after: dict[str, Any]) -> None:
    if before is not after and any(after.get(key) != value for key, value in before.items()):
        raise NotAllowed(_("Only the referee may change a figure that the book already has."))


def check_reach(player: Player, order: Order, run: Run) -> None:
    do = order.command.do
    if do in ("found", "opening"):
        allowed = player.warband is None or not run.world.get(player.warband)
    else:
        allowed = do == "dispute" or (player.warband is not None and _concerns(player.warband, order, run))
    if not allowed:
        raise refusal(player)


def _concerns(own: str, order: Order, run: Run) -> bool:
    command, common = order.command, order.common
    battle = getattr(command, "battle", None) or common.battle
    if battle and own not in run.names.battle(battle).warbands:
        return False
    if names := getattr(command, "warbands", None):
        return own in [run.names.warband(name).id for name in names]
    if command.do == "answer":
        return _may_answer(own, getattr(command, "question", ""), run)
    named = [run.names.warband(common.warband).id] if common.warband else []
    name = getattr(command, "officer", None)
    officer = run.names.officer(name, named) if name else None
    if command.do in CAPTORS:
        return bool(officer and officer.captor in (own, None))
    if command.do == "deal":
        return _may_deal(own, command, run)
    owners = {officer.warband, *named} if officer else set(named)
    for field in ("captor", "from_"):
        if rival := getattr(command, field, None):
            return _fought(own, owners | {run.names.warband(rival).id}, battle, run)
    if not owners or (command.do == "note" and battle and not officer):
        return bool(battle)
    return owners == {own} or (command.do in FOR_EITHER_SIDE and _fought(own, owners, battle, run))


def _may_deal(own: str, deal: Any, run: Run) -> bool:
    """Either side may write down a deal over prisoners. A ship is its holder's to free."""
    if run.names.warband(deal.warband).id == own:
        return bool(deal.free or deal.ships or deal.ransom <= 0)
    return run.names.warband(deal.other).id == own and not (deal.ships or deal.spare_ship)


def _fought(own: str, others: set[str], named: str | None, run: Run) -> bool:
    """Whether they all fought in the entry's battle, by default the player's latest, and in this turn."""
    fought = (
        run.names.battle(named).id if named else run.world.get(own) and run.world.warband(own).last_battle
    )
    if not fought:
        return False
    battle = run.world.battle(fought)
    return battle.turn == run.world.campaign.turn and all(
        each in battle.warbands and (named or run.world.warband(each).last_battle == fought)
        for each in others
    )


def _may_answer(own: str, question: str, run: Run) -> bool:
    for warband in run.world.warbands():
        if asked := warband.owed.get(fold(question)):
            shared = asked.procedure in AFTERMATH_QUESTIONS and asked.battle
            return warband.id == own or bool(shared and own in run.world.battle(asked.battle or "").warbands)
    return True  # There is no such question, and the command will say so.
