"""One battle, two players: the second adds his side to what the first has recorded."""

from commands.engine.fields import Name, Names, ask
from commands.engine.parties import AtTheTable, Parties
from commands.engine.registry import Command, command
from commands.engine.run import Run
from commands.rules.battle.games import DRAW, RESCUED, SURRENDER, WINNER, Winners, follow_up, winners_of
from commands.rules.battle.sides import Surrenders, check_draw, forbid_going_out, officers_of, surrenders_in
from ledger.errors import Refused
from ledger.model.battle import Battle, SideAdded, Surrender
from ledger.text.language import N_, _
from ledger.text.spelling import quoted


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

    def parties(self) -> Parties:
        return AtTheTable()

    def carry_out(self, run: Run) -> None:
        battle = run.names.battle(self.battle)
        if not battle.ended:
            raise Refused(_("The battle {name} has no result yet.", name=quoted(battle.name)))
        run.about(battle.id, None, battle.id)
        sides = list(battle.warbands)
        out = [man for man in officers_of(run, self.out, sides) if man.id not in battle.out]
        benched = officers_of(run, self.benched, sides)
        for man in out:
            if man in benched or not (battle.took_part(man.id) or battle.is_stake(man.id)):
                forbid_going_out(run, man, _("he was not on the table"), officers_of(run, self.out, sides))
        for man in benched:
            if man.id in battle.out:
                message = _("{name} is recorded as out of action, and so did not sit out.", name=man.name)
                raise Refused(message)
        added = SideAdded(
            out=tuple(man.id for man in out),
            benched=tuple(man.id for man in benched if battle.took_part(man.id) and man not in out),
            surrenders=self._new_surrenders(run, battle),
            winners=self._new_winners(run, battle),
            rescued=self.rescued and not battle.rescued,
            draw=self.draw and not battle.draw,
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

    def _new_surrenders(self, run: Run, battle: Battle) -> tuple[Surrender, ...]:
        new = [
            each for each in surrenders_in(run, battle, self.surrender or ()) if each not in battle.surrenders
        ]
        for each in new:
            if any({each.by, each.to} == {old.by, old.to} for old in battle.surrenders):
                message = _(
                    "Another surrender between {first} and {second} is recorded. If it is wrong, dispute it.",
                    first=run.world.name(each.by),
                    second=run.world.name(each.to),
                )
                raise Refused(message)
        return tuple(new)
