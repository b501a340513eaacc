"""The mover for published pairings."""

from tools.generator.club import Club, Move, mover


@mover("publish", 0.2)
def publish(club: Club) -> Move:
    names = [warband.name for warband in club.waiting()]
    club.random.shuffle(names)
    return {"games": [{"warbands": names[first : first + 2]} for first in range(0, len(names), 2)]}
