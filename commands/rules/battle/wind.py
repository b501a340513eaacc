"""The table helper for the wind."""

from typing import Annotated

from commands.engine.fields import ask, between
from commands.engine.registry import command
from commands.engine.run import Run
from commands.tabletop.helper import Aids, Helper
from commands.tabletop.wind import STRONGEST, WEAKEST, check, opening
from ledger.model.battle import Battle
from ledger.model.dice import Purpose
from ledger.model.tabletop import Compass, WindRolled
from ledger.text.language import N_, _


@command(
    "wind",
    N_("Roll for the wind: when its first check comes, or a check. A battle remembers its wind."),
    {"direction": "s", "strength": 3, "battle": "Tortuga"},
    dice=(Purpose.OPENING, Purpose.CHECK, Purpose.WIND, Purpose.DELAY),
)
class RollWind(Helper):
    direction: Compass | None = ask(
        N_("Where the wind blows from, by the eight points: n, ne, e and so on."), None
    )
    strength: Annotated[int, between(WEAKEST, STRONGEST)] | None = ask(N_("The wind's strength."), None)
    turn: Annotated[int, between(2, 1_000)] | None = ask(
        N_("The game turn of this check. Leave it out at the start of the game."), None
    )

    def check_against(self, run: Run, battle: Battle) -> None:
        if battle.wind and self.turn not in (None, due := battle.wind.next_check):
            run.forbid("R13", _("The next wind check is on turn {due}, not {turn}.", due=due, turn=self.turn))

    def work_out(self, aids: Aids) -> WindRolled:
        direction, strength, turn = self.direction, self.strength, self.turn
        if aids.battle and (last := aids.battle.wind):
            direction, strength = direction or last.direction, strength or last.strength
            turn = turn or last.next_check
        if direction is None:
            raise self.missing("direction")
        if strength is None:
            raise self.missing("strength")
        # A check die means a check. Taking it for an opening roll would pass over the player's die.
        if turn is None and aids.dice.holds(Purpose.CHECK):
            raise self.missing("turn")
        if turn is None:
            return opening(direction, strength, aids.roll)
        return check(direction, strength, turn, aids.roll, aids.reading)
