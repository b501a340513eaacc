"""What pairing needs to know of a warband's season."""

from collections import Counter

from ledger.model.battle import Battle
from ledger.model.warband import Warband
from projections.replay.world import Reader


def battles_of_the_turn(reader: Reader, warband: Warband) -> list[Battle]:
    """One that is still being fought counts."""
    return [each for each in map(reader.battle, warband.battles) if each.turn == reader.campaign.turn]


def yet_to_play(reader: Reader) -> list[Warband]:
    return [
        warband
        for warband in reader.warbands()
        if not warband.retired_in and not battles_of_the_turn(reader, warband)
    ]


def byes_of(reader: Reader, warband: Warband) -> int:
    """Any earlier turn without a game is one, so a newcomer is not the first to sit out."""
    played = {reader.battle(each).turn for each in warband.battles}
    return len(set(range(1, reader.campaign.turn)) - played)


def rivals_of(reader: Reader, warband: Warband) -> Counter[str]:
    """How often it has met each. In a battle of three it meets both the others."""
    fought = map(reader.battle, warband.battles)
    return Counter(side for battle in fought for side in battle.warbands if side != warband.id)
