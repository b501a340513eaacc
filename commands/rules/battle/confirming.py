"""A side agrees with a battle as it now stands. It changes no figure, and nothing waits for it."""

from commands.engine.fields import Name, ask
from commands.engine.parties import Owner, Parties
from commands.engine.registry import Command, command
from commands.engine.run import Run
from commands.rules.battle.sides import check_is_side
from ledger.errors import Refused
from ledger.model.confirmation import BattleConfirmed, BattleFigure
from ledger.places import END
from ledger.streams import BATTLE, WARBAND
from ledger.text.language import N_, _
from ledger.text.spelling import quoted
from projections.battle.figures import KINDS, figures_of
from projections.replay.story import Story


@command(
    "confirm",
    N_("Agree with a battle as it now stands, for one of its sides. It lapses if the figures change."),
    {"battle": "Nassau", "warband": "Zeeleeuwen"},
)
class Confirm(Command):
    may_be_late = False

    battle: Name = ask(N_("The battle's name."))
    warband: Name = ask(N_("The side that agrees."))

    def parties(self) -> Parties:
        return Owner(self.warband)

    def covers(self, story: Story) -> tuple[BattleFigure, ...]:
        if not (battle := story.world.battle_called(self.battle)):
            return ()
        versions = (story.slots[slot][-1] for slot in story.order.between(battle.place[0], END[0]))
        return figures_of(e for version in versions for e in version.events if e.stamp.battle == battle.id)

    def carry_out(self, run: Run) -> None:
        """Decided again, it says what it said, whatever has become of the battle. So it blocks nothing."""
        battle = run.names.bind(BATTLE, bool, lambda: self._ended_battle(run))
        warband = run.names.bind(WARBAND, bool, lambda: run.names.warband(self.warband).id)
        run.names.bound = {BATTLE: battle, WARBAND: warband}
        run.subject, seen = battle, run.names.step.seen
        revision = max(int(kind.since or 1) for kind in KINDS.values() if run.mended(kind.since))
        figures, by_player = (seen.figures, seen.by_player) if seen else ((), False)
        run.emit(battle, BattleConfirmed(warband, figures, by_player, revision))

    def _ended_battle(self, run: Run) -> str:
        battle = run.names.battle(self.battle)
        check_is_side(run, run.names.warband(self.warband).id, battle.warbands)
        if not battle.ended:
            raise Refused(_("The battle {name} has no result yet.", name=quoted(battle.name)))
        return battle.id
