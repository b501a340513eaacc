"""Two players may each record the same game, and not agree on its name, its day or all of its sides."""

from collections.abc import Collection

from ledger.model.battle import Battle
from projections.replay.world import Reader


def recorded_game(reader: Reader, turn: int, sides: Collection[str]) -> Battle | None:
    """The latest battle of that turn in which two of these warbands met, or this one played alone."""
    found = []
    for side in (each for each in sides if each in reader.campaign.warbands):
        for battle in map(reader.battle, reversed(reader.warband(side).battles)):
            if battle.turn < turn:
                break
            shared = set(battle.warbands) & set(sides)
            if battle.turn == turn and (len(shared) > 1 or set(battle.warbands) == set(sides)):
                found.append(battle)
    return max(found, key=lambda each: (set(each.warbands) == set(sides), each.place), default=None)
