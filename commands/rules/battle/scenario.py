"""The roll for a scenario, and the Seasoned's demand to roll it again."""

from commands.engine.fields import Names, ask
from commands.engine.parties import Parties, Sides
from commands.engine.registry import Command, command, procedure
from commands.engine.run import Procedure, Run
from commands.rules.battle.sides import check_is_side, sides_named
from commands.rules.warband.abilities import hindered
from ledger.errors import InvalidInput, Refused
from ledger.model.dice import Purpose
from ledger.model.officer import Officer
from ledger.model.supplies import ScenarioRolled
from ledger.model.vocabulary import Ability
from ledger.references import OfficerId, WarbandId
from ledger.text.language import N_, _


@command(
    "scenario",
    N_("Roll for a scenario. Each Seasoned captain may have it rolled again once."),
    {"warbands": ["Sea Hounds", "Zeeleeuwen"], "dice": {"scenario": 3}},
    dice=(Purpose.SCENARIO,),
)
class Scenario(Command):
    warbands: Names = ask(N_("The two to six warbands that are about to fight."))
    reroll: Names = ask(N_("The warbands whose Seasoned captains demand a reroll."), ())

    def parties(self) -> Parties:
        return Sides(self.warbands)

    def carry_out(self, run: Run) -> None:
        warbands = sides_named(run, self.warbands)
        captains = [demander(run, name, warbands) for name in self.reroll]
        if len({captain.id for captain in captains}) < len(captains):
            raise InvalidInput(_("Each captain may demand one reroll only."))
        for captain in captains:
            if captain.xp is None and len(captains) > 1:
                run.wait_for(run.questions(captain.warband, captain.id))
        # The supplement is silent on equal XP, so those captains speak in the order given.
        captains.sort(key=lambda captain: captain.xp or 0)
        run.about(warbands[0], None)
        run.attempt(
            ScenarioRoll(tuple(warbands), tuple(man.id for man in captains)), warbands[0], warbands[0]
        )


def demander(run: Run, name: str, warbands: list[str]) -> Officer:
    warband = run.warband(name)
    check_is_side(run, warband.id, warbands)
    if (captain := run.world.holder(warband.id, Ability.SEASONED)) is None:
        raise Refused(_("{warband} has no Seasoned captain.", warband=warband.name), "seasoned")
    if why := hindered(run, captain):
        run.forbid("seasoned", _("{name} cannot demand a reroll: {why}.", name=captain.name, why=why.label))
    return captain


@procedure("scenario", dice=(Purpose.SCENARIO,))
class ScenarioRoll(Procedure):
    warbands: tuple[WarbandId, ...]
    captains: tuple[OfficerId, ...]

    def carry_out(self, run: Run) -> None:
        host = self.warbands[0]
        faces = tuple(run.roll(Purpose.SCENARIO, host) for _roll in range(1 + len(self.captains)))
        run.emit(
            host, ScenarioRolled(self.warbands, faces, self.captains, run.figure(f"scenarios.{faces[-1]}"))
        )
