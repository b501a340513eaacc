"""The turns that a warband has sat out. Only a turn that has ended can be one."""

from ledger.model.warband import Warband
from projections.replay.world import Reader


def byes_of(reader: Reader, warband: Warband) -> list[int]:
    """In a turn with published pairings, the bye is the published one. In any other, no game is a bye."""
    campaign = reader.campaign
    played = {reader.battle(each).turn for each in warband.battles}
    return [
        turn
        for turn in range(campaign.joined_in[warband.id], campaign.turn)
        if turn not in played and (not (games := campaign.pairings.get(turn)) or (warband.id,) in games)
    ]


def published_byes(reader: Reader, warband: Warband) -> list[int]:
    """Only these score, so that staying at home earns nothing."""
    return [turn for turn in byes_of(reader, warband) if reader.campaign.pairings.get(turn)]
