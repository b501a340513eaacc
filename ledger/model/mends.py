"""Changes to the rules since the first release, each under the revision that brought it.

A stored command keeps the revision under which it was typed, and is always decided by that one.
"""

from enum import IntEnum, unique


@unique
class Mend(IntEnum):
    """A rule asks `run.mended(Mend.X)`. A new member takes the next number, from 2; none ever goes."""

    FOUNDING_AGAINST_THE_BOOK = 2
    """A founding notes each figure in which it differs from the club's book."""
    REPEATED_ADVANCE = 3
    """`advance` with the die of an open advance and a choice answers that one, and starts no other."""
    LEAGUE_RULES = 4
    """The rules that came with house rules and the league."""
    BATTLE_LINES = 5
    """Prizes and lost sailors belong to their battle, and a half fills in what the other left blank."""
    PLAY_KEPT = 6
    """An opening may bring the questions that the last season left open.

    No rule asks for it. What a change to the past keeps is read from each entry's stored events, so it holds
    for entries of every revision, and each still comes out as it was stored.
    """
    NOTHING_UNSEEN = 7
    """A ship's ordered modifications are charged and rolled for. A question about a candidate keeps its
    die's face, and its answer remembers only its own figures. A remembered name keeps its spelling."""
