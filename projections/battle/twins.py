"""Two players may each record the same game, and not agree on its name or its day."""

from collections.abc import Sequence

from ledger.model.battle import Battle
from projections.replay.world import Reader


def twin_of(reader: Reader, turn: int, sides: Sequence[str], but: str | None = None) -> Battle | None:
    """The latest battle of that turn between the same warbands, by id."""
    fought = reader.warband(sides[0]).battles if sides and sides[0] in reader.campaign.warbands else ()
    for battle in map(reader.battle, reversed(fought)):
        if battle.turn < turn:
            break
        if battle.turn == turn and battle.id != but and set(battle.warbands) == set(sides):
            return battle
    return None
