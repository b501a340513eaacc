"""Recording a battle, at once or as its start and then its result."""

from collections.abc import Iterable
from typing import Annotated

from commands.engine.fields import Label, Name, Names, NewName, ask, list_of
from commands.engine.parties import AtTheTable, Parties, Sides
from commands.engine.registry import Command, command
from commands.engine.run import Run
from commands.rules.aftermath.captivity import set_free
from commands.rules.aftermath.injury import InjuryRolls
from commands.rules.battle.sides import (
    Surrenders,
    accept_surrender,
    check_battle_name_is_free,
    check_draw,
    check_is_side,
    forbid_going_out,
    line_up,
    officers_of,
    sides_named,
    surrenders_in,
)
from commands.rules.battle.supplies import SUPPLY_DICE, offer_supplies
from ledger.errors import InvalidInput, Refused
from ledger.model.battle import Battle, BattleBegan, BattleEnded, Stake, Surrender
from ledger.model.officer import GameMissed, Officer
from ledger.model.vocabulary import Terrain
from ledger.model.warband import BattleJoined
from ledger.references import Holds
from ledger.streams import BATTLE
from ledger.text.language import N_, _
from ledger.text.spelling import quoted
from projections.warband.readiness import DECIDE_WHO_CAN_FIGHT

Winners = Annotated[tuple[str, ...], list_of(Name, or_one=True, longest=6), Holds.NAME_OR_ID]
OUT = N_("The officers who were put out of action.")
SURRENDER = N_("Who surrendered to whom.")
WINNER = N_("The warband that won, or several. If none is named, the one that accepted a surrender.")
DRAW = N_("The game was drawn.")
RESCUED = N_("The captive at stake was rescued.")
SCENARIO = N_("The scenario that was played.")
TERRAIN = N_("Whether it is fought on land or at sea.")
PRISONER = N_("The captive at stake, held in prison.")
CONDEMNED = N_("The captive at stake, brought to the gallows.")


@command(
    "battle",
    N_("Record a battle. Each officer who went out then owes an injury roll."),
    {"name": "Nassau", "warbands": ["Sea Hounds", "Zeeleeuwen"], "out": ["Reed"]},
    dice=SUPPLY_DICE,
)
class Fight(Command):
    name: NewName = ask(N_("The battle's name."))
    warbands: Names = ask(N_("The two to six warbands that fought, or the one of a solo game."))
    out: Names = ask(OUT, ())
    benched: Names = ask(N_("Fit officers who sat the battle out."), ())
    surrender: Surrenders | None = ask(SURRENDER, None)
    scenario: Label | None = ask(SCENARIO, None)
    terrain: Terrain | None = ask(TERRAIN, None)
    winner: Winners = ask(WINNER, ())
    prisoner: Name | None = ask(PRISONER, None)
    condemned: Name | None = ask(CONDEMNED, None)
    rescued: bool = ask(RESCUED, False)
    open: bool = ask(N_("The game is only starting; its result comes later."), False)
    draw: bool = ask(DRAW, False)
    solo: bool = ask(N_("One warband plays against the soldiers. Unless it wins or draws, they win."), False)

    def parties(self) -> Parties:
        return Sides(self.warbands)

    def carry_out(self, run: Run) -> None:
        if self.open and (self.out or self.surrender or self.winner or self.draw or self.rescued):
            raise InvalidInput(
                _("An open battle has no outcome yet. Give that with result."),
                plain=_("A battle that is only starting has no outcome yet. Give that when it ends."),
            )
        warbands = sides_named(run, self.warbands, solo=self.solo)
        check_battle_name_is_free(run, self.name)
        for warband in warbands:
            check_not_fighting(run, warband)
            run.wait_for(run.questions(warband, None, *DECIDE_WHO_CAN_FIGHT))
        stake = stake_of(run, warbands, self.prisoner, self.condemned)
        out, benched = (officers_of(run, names, warbands) for names in (self.out, self.benched))
        at_stake = stake.officer if stake else None
        sides = tuple(line_up(run, warband, out, benched, at_stake) for warband in warbands)

        battle = run.subject = run.names.mint(BATTLE, self.name)
        run.in_battle(battle, run.stamp.day)
        turn = run.world.campaign.turn
        run.emit(
            battle, BattleBegan(self.name, turn, sides, run.common.note, self.scenario, self.terrain, stake)
        )
        for side in sides:
            run.emit(side.warband, BattleJoined(battle))
        offer_supplies(run, run.world.battle(battle), sides)
        if not self.open:
            end_battle(run, run.world.battle(battle), out, self)


def stake_of(run: Run, warbands: list[str], prisoner: str | None, condemned: str | None) -> Stake | None:
    officer = man_at_stake(run, warbands, prisoner, condemned)
    if officer is None:
        return None
    if officer.captor not in warbands:
        raise Refused(_("{name} is not the captive of a side in this battle.", name=officer.name))
    return Stake(officer.id, officer.captor, bool(condemned))


def man_at_stake(
    run: Run, warbands: list[str], prisoner: str | None, condemned: str | None
) -> Officer | None:
    if prisoner and condemned:
        raise InvalidInput(
            _("A battle has one stake: give prisoner or condemned, not both."),
            path=("condemned",),
            plain=_("A battle has one stake: a prisoner or a condemned officer, not both."),
        )
    return officers_of(run, (name,), warbands)[0] if (name := prisoner or condemned) else None


@command(
    "result",
    N_("End an open battle. Each officer who went out then owes an injury roll."),
    {"battle": "Nassau", "winner": ["Sea Hounds"], "out": ["Reed"]},
)
class Result(Command):
    battle: Name = ask(N_("The battle's name."))
    out: Names = ask(OUT, ())
    surrender: Surrenders | None = ask(SURRENDER, None)
    winner: Winners = ask(WINNER, ())
    rescued: bool = ask(RESCUED, False)
    draw: bool = ask(DRAW, False)

    def parties(self) -> Parties:
        return AtTheTable()

    def carry_out(self, run: Run) -> None:
        battle = run.names.battle(self.battle)
        if battle.ended:
            raise Refused(_("The battle {name} is over.", name=quoted(battle.name)))
        run.about(battle.id, None, battle.id)
        out = officers_of(run, self.out, list(battle.warbands))
        for officer in out:
            if not battle.took_part(officer.id) and not battle.is_stake(officer.id):
                forbid_going_out(run, officer, _("he was not on the table"), out)
        end_battle(run, battle, out, self)


def check_not_fighting(run: Run, warband: str) -> None:
    last = run.world.warband(warband).last_battle
    if last and not (battle := run.world.battle(last)).ended:
        message = _(
            "{warband} is still fighting {battle}. Record its result first.",
            warband=run.world.name(warband),
            battle=quoted(battle.name),
        )
        run.forbid("battle", message)


def end_battle(run: Run, battle: Battle, out: list[Officer], outcome: Fight | Result) -> None:
    surrenders = surrenders_in(run, battle, outcome.surrender or ())
    winners = winners_of(run, battle, outcome.winner)
    if outcome.draw:
        check_draw(battle, winners, surrenders)
    soldiers_won = battle.solo and not (winners or outcome.draw)
    fallen = tuple(officer.id for officer in out)
    expired = tuple(supply for supply in battle.supplies if supply.left > 0)
    later = isinstance(outcome, Result)
    serve_missed_game(run, battle)
    ended = BattleEnded(
        fallen, surrenders, winners, outcome.rescued, expired, later, outcome.draw, soldiers_won
    )
    run.emit(battle.id, ended)
    follow_up(run, battle, out, surrenders, outcome.rescued)


def winners_of(run: Run, battle: Battle, names: Iterable[str]) -> tuple[str, ...]:
    winners = tuple(dict.fromkeys(run.names.warband(name).id for name in names))
    for winner in winners:
        check_is_side(run, winner, battle.warbands)
    return winners


def follow_up(
    run: Run, battle: Battle, out: list[Officer], surrenders: Iterable[Surrender], rescued: bool
) -> None:
    """What a result brings at once: Luck for a surrender, a rescued man's freedom, and the injury rolls."""
    for surrender in surrenders:
        if not surrender.compensated:
            accept_surrender(run, battle, surrender)
    if rescued:
        rescue(run, battle)
    for officer in out:
        run.attempt(InjuryRolls(officer.id, battle.id), officer.id, officer.warband)


def serve_missed_game(run: Run, battle: Battle) -> None:
    """Only when it ends: until then he still has to miss it, and his ability stays off (A9)."""
    for side in battle.sides:
        for officer in run.world.serving(side.warband):
            missed = officer.id not in (*side.fought, *side.benched) and officer.joined < battle.place
            if missed and (officer.misses or officer.away):
                run.emit(officer.id, GameMissed())


def rescue(run: Run, battle: Battle) -> None:
    if battle.stake is None:
        raise Refused(_("Nobody can be rescued: this battle has no prisoner or condemned man at stake."))
    officer = run.world.officer(battle.stake.officer)
    if officer.captor not in battle.warbands:
        raise Refused(_("{name} is not the captive of a side in this battle.", name=officer.name))
    set_free(run, officer, "rescued")
