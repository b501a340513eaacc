"""One battle, two players: the second adds his side to what the first has recorded."""

from commands.engine.fields import Label, Name, Names, ask
from commands.engine.parties import AtTheTable, Parties
from commands.engine.registry import Command, command
from commands.engine.run import Run
from commands.rules.battle.games import (
    CONDEMNED,
    DRAW,
    PRISONER,
    RESCUED,
    SCENARIO,
    SURRENDER,
    TERRAIN,
    WINNER,
    Winners,
    follow_up,
    man_at_stake,
    stake_of,
    winners_of,
)
from commands.rules.battle.sides import (
    Surrenders,
    check_draw,
    ended_battle,
    forbid_going_out,
    new_surrenders,
    officers_of,
)
from ledger.errors import Refused
from ledger.model.battle import Battle, SideAdded, Stake
from ledger.model.vocabulary import Terrain
from ledger.text.language import N_, _
from ledger.text.spelling import fold
from projections.narration.battles import setting_in_words


@command(
    "side",
    N_("Add one side's account to a battle that is recorded. What the battle already says counts once."),
    {"battle": "Nassau", "out": ["Piet"]},
)
class AddSide(Command):
    battle: Name = ask(N_("The battle's name."))
    out: Names = ask(N_("The officers who were put out of action."), ())
    benched: Names = ask(N_("Fit officers who sat the battle out."), ())
    surrender: Surrenders | None = ask(SURRENDER, None)
    winner: Winners = ask(WINNER, ())
    rescued: bool = ask(RESCUED, False)
    draw: bool = ask(DRAW, False)
    scenario: Label | None = ask(SCENARIO, None)
    terrain: Terrain | None = ask(TERRAIN, None)
    prisoner: Name | None = ask(PRISONER, None)
    condemned: Name | None = ask(CONDEMNED, None)

    def parties(self) -> Parties:
        return AtTheTable()

    def carry_out(self, run: Run) -> None:
        battle = ended_battle(run, self.battle)
        self._check_same_setting(run, battle)
        stake = self._new_stake(run, battle)
        sides = list(battle.warbands)
        out = [man for man in officers_of(run, self.out, sides) if man.id not in battle.out]
        benched = officers_of(run, self.benched, sides)
        for man in out:
            at_stake = battle.is_stake(man.id) or (stake and stake.officer == man.id)
            if man in benched or not (battle.took_part(man.id) or at_stake):
                forbid_going_out(run, man, _("he was not on the table"), officers_of(run, self.out, sides))
        for man in benched:
            if man.id in battle.out:
                message = _("{name} is recorded as out of action, and so did not sit out.", name=man.name)
                raise Refused(message)
        added = SideAdded(
            out=tuple(man.id for man in out),
            benched=tuple(man.id for man in benched if battle.took_part(man.id) and man not in out),
            surrenders=new_surrenders(run, battle, self.surrender or ()),
            winners=self._new_winners(run, battle),
            rescued=self.rescued and not battle.rescued,
            draw=self.draw and not battle.draw,
            scenario=None if battle.scenario else self.scenario,
            terrain=None if battle.terrain else self.terrain,
            stake=stake,
        )
        self._check_same_result(run, battle, added)
        run.emit(battle.id, added)
        follow_up(run, run.world.battle(battle.id), out, added.surrenders, added.rescued)

    def _new_winners(self, run: Run, battle: Battle) -> tuple[str, ...]:
        winners = winners_of(run, battle, self.winner)
        if winners and battle.named_winners and set(winners) != set(battle.named_winners):
            message = _(
                "The victory is recorded for {recorded}, and this gives it to {given}. "
                "If the record is wrong, dispute it.",
                recorded=", ".join(map(run.world.name, battle.winners)),
                given=", ".join(map(run.world.name, winners)),
            )
            raise Refused(message)
        return () if battle.named_winners else winners

    def _check_same_result(self, run: Run, battle: Battle, added: SideAdded) -> None:
        if battle.draw and added.winners:
            raise Refused(_("The game is recorded as a draw. If the record is wrong, dispute it."))
        if (added.draw and battle.named_winners) or (battle.soldiers_won and (added.draw or added.winners)):
            message = _(
                "The victory is recorded for {recorded}. If the record is wrong, dispute it.",
                recorded=", ".join(map(run.world.name, battle.winners)) or _("the soldiers"),
            )
            raise Refused(message)
        if battle.draw or added.draw:
            check_draw(battle, added.winners, (*battle.surrenders, *added.surrenders))

    def _new_stake(self, run: Run, battle: Battle) -> Stake | None:
        sides = list(battle.warbands)
        if not battle.stake:
            return stake_of(run, sides, self.prisoner, self.condemned)
        man = man_at_stake(run, sides, self.prisoner, self.condemned)
        if man and (man.id, bool(self.condemned)) != (battle.stake.officer, battle.stake.condemned):
            raise _differs(run, None, None, battle.stake, "condemned" if self.condemned else "prisoner")
        return None

    def _check_same_setting(self, run: Run, battle: Battle) -> None:
        if self.scenario and battle.scenario and fold(self.scenario) != fold(battle.scenario):
            raise _differs(run, battle.scenario, None, None, "scenario")
        if self.terrain and battle.terrain and self.terrain is not battle.terrain:
            raise _differs(run, None, battle.terrain, None, "terrain")


def _differs(
    run: Run, scenario: str | None, terrain: Terrain | None, stake: Stake | None, field: str
) -> Refused:
    (recorded,) = setting_in_words(scenario, terrain, stake, run.world.name)
    message = _(
        "The record says otherwise. {recorded} If the record is wrong, dispute it.", recorded=recorded
    )
    return Refused(message, path=(field,))
