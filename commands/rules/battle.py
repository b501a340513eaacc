"""A battle: who takes part, who serves a missed game, who goes out, and who surrenders."""

from typing import Annotated

from attrs import frozen

from commands.fields import Name, Names, NewName, ask, list_of
from commands.registry import Command, command
from commands.rules.injury import InjuryRolls
from commands.rules.luck import move_luck
from commands.run import Run
from ledger.battle import Battle as BattleRecord
from ledger.battle import BattleBegan, BattleEnded, Side, Surrender
from ledger.errors import InvalidInput, Refused
from ledger.language import N_, _
from ledger.officer import GameMissed, Officer
from ledger.spelling import fold, quoted
from ledger.streams import BATTLE
from ledger.vocabulary import Ability, Source, Status
from ledger.warband import BattleJoined

SURRENDER_LUCK = 1
ARISTOCRATS_BONUS = 1
DECIDE_WHO_CAN_FIGHT = ("injury", "escape", "hanging")


@frozen(kw_only=True)
class Yielding:
    by: Name = ask(N_("The warband that surrenders."))
    to: Name = ask(N_("The warband that accepts."))
    compensated: bool = ask(N_("Compensation was taken."), False)


Surrenders = Annotated[tuple[Yielding, ...], list_of(Yielding, or_one=True, longest=30)]


@command(
    "battle",
    N_("Record a battle. Each officer who went out then owes an injury roll."),
    {"name": "Nassau", "warbands": ["Sea Hounds", "Zeeleeuwen"], "out": ["Reed"]},
)
class Battle(Command):
    name: NewName = ask(N_("The battle's name."))
    warbands: Names = ask(N_("The two to six warbands that fought."))
    out: Names = ask(N_("The officers who were put out of action."), ())
    benched: Names = ask(N_("Fit officers who sat the battle out."), ())
    surrender: Surrenders | None = ask(N_("Who surrendered to whom."), None)

    def carry_out(self, run: Run) -> None:
        warbands = [run.names.warband(name).id for name in self.warbands]
        if not 2 <= len(set(warbands)) == len(warbands) <= 6:
            raise InvalidInput(_("A battle needs two to six different warbands."))
        check_battle_name_is_free(run, self.name)
        for warband in warbands:
            run.wait_for(run.questions(warband, None, *DECIDE_WHO_CAN_FIGHT))
        out, benched = (officers_of(run, names, warbands) for names in (self.out, self.benched))
        sides = tuple(muster(run, warband, out, benched) for warband in warbands)

        battle = run.subject = run.names.mint(BATTLE, self.name)
        run.in_battle(battle, run.stamp.day)
        run.emit(battle, BattleBegan(self.name, run.world.campaign.turn, sides, run.common.note))
        for side in sides:
            run.emit(side.warband, BattleJoined(battle))
            for officer in run.world.serving(side.warband):
                if (officer.misses or officer.away) and officer.id not in side.fought:
                    run.emit(officer.id, GameMissed())
        end_battle(run, run.world.battle(battle), out, self.surrender or ())


def check_battle_name_is_free(run: Run, name: str) -> None:
    for other in map(run.world.get, run.world.named.get((BATTLE, fold(name)), ())):
        if other and fold(other.name) == fold(name):
            message = _(
                "The battle in entry {n} is already called {name}. Choose another name.",
                n=other.place[0],
                name=quoted(name),
            )
            raise Refused(message)


def officers_of(run: Run, names: tuple[str, ...], warbands: list[str]) -> list[Officer]:
    officers: dict[str, Officer] = {}
    for officer in (run.officer(name, warbands) for name in names):
        if officer.warband not in warbands:
            raise Refused(_("{name} serves in none of this battle's warbands.", name=officer.name))
        if officer.id in officers:
            raise InvalidInput(_("{name} is listed twice.", name=officer.name))
        officers[officer.id] = officer
    return list(officers.values())


def muster(run: Run, warband: str, out: list[Officer], benched: list[Officer]) -> Side:
    """Fit officers take part unless they are benched."""
    serving = run.world.serving(warband)
    for officer in serving:
        if officer in out and (officer.status is not Status.FIT or officer in benched):
            why = _("he sat it out") if officer.status is Status.FIT else officer.status.label
            run.forbid(
                "A9", _("{name} cannot go out in a game that he misses ({why}).", name=officer.name, why=why)
            )
    fit = [officer for officer in serving if officer.status is Status.FIT]
    return Side(
        warband,
        fought=tuple(man.id for man in serving if man in out or (man in fit and man not in benched)),
        benched=tuple(man.id for man in fit if man in benched and man not in out),
        unavailable=tuple(man.id for man in serving if man.captor or man.misses),
    )


def end_battle(run: Run, battle: BattleRecord, out: list[Officer], yielded: tuple[Yielding, ...]) -> None:
    surrenders = tuple(
        Surrender(run.names.warband(each.by).id, run.names.warband(each.to).id, each.compensated)
        for each in yielded
    )
    pairs = {(surrender.by, surrender.to) for surrender in surrenders}
    if len(pairs) < len(surrenders):
        raise InvalidInput(_("The same surrender is listed twice."))
    if any(by == to or (to, by) in pairs or not {by, to} <= set(battle.warbands) for by, to in pairs):
        raise InvalidInput(_("A surrender goes one way, between two different warbands of this battle."))
    run.emit(battle.id, BattleEnded(tuple(officer.id for officer in out), surrenders))
    for surrender in surrenders:
        if not surrender.compensated:
            accept_surrender(run, battle, surrender)
    for officer in out:
        run.attempt(InjuryRolls(officer.id, battle.id), officer.id, officer.warband)


def accept_surrender(run: Run, battle: BattleRecord, surrender: Surrender) -> None:
    """1 Luck, and 1 more for an Aristocrat who was neither wounded nor a captive when the game began."""
    move_luck(run, surrender.to, SURRENDER_LUCK, "surrender", Source.SUPPLEMENT, subject=surrender.by)
    aristocrat = run.world.holder(surrender.to, Ability.ARISTOCRAT)
    if aristocrat and not any(aristocrat.id in side.unavailable for side in battle.sides):
        move_luck(
            run, surrender.to, ARISTOCRATS_BONUS, "surrender-bonus", Source.SUPPLEMENT, subject=surrender.by
        )
