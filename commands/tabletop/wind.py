"""The wind (R11-R15)."""

from collections.abc import Sequence

from commands.tabletop import Reading, Roll
from ledger.errors import Refused
from ledger.model.dice import MOST_DICE, Purpose
from ledger.model.rulings import Ruling
from ledger.model.tabletop import Compass, Wind, WindRolled
from ledger.text.language import _

WEAKEST, STRONGEST = 1, 6
FULL_TURNS_FROM = 4
LIGHT_WIND_DEGREES = 10
TWO_MORE, LEFT, RIGHT, FALLS, RISES, STEADY = range(1, 7)


def blowing(direction: Compass, strength: int, next_check: int) -> Wind:
    """R11."""
    return Wind(direction, strength, next_check, LIGHT_WIND_DEGREES if strength < FULL_TURNS_FROM else 0)


def opening(direction: Compass, strength: int, roll: Roll) -> WindRolled:
    """R12. The die is a delay from turn 1 (A28)."""
    return WindRolled(None, (), False, blowing(direction, strength, 1 + roll(Purpose.OPENING)))


def check(direction: Compass, strength: int, turn: int, roll: Roll, reading: Reading) -> WindRolled:
    """R13-R15. A 6 cancels the table's results, but not the roll for the delay (A28)."""
    if (face := roll(Purpose.CHECK)) > 1:
        return WindRolled(turn, (), False, blowing(direction, strength, turn + face))
    table = table_dice(roll)
    if not (cancelled := STEADY in table):
        direction, strength = veered(direction, table), strength_after(strength, table, reading)
    return WindRolled(turn, table, cancelled, blowing(direction, strength, turn + roll(Purpose.DELAY)))


def table_dice(roll: Roll) -> tuple[int, ...]:
    """One die, then a pair for each 1. After a 6 no further pair could change anything."""
    faces, pairs = [roll(Purpose.WIND)], 0
    while pairs < faces.count(TWO_MORE) and STEADY not in faces:
        if len(faces) + 2 > MOST_DICE:
            raise Refused(_("The rerolls for {die} do not end.", die=Purpose.WIND.label))
        faces += [roll(Purpose.WIND), roll(Purpose.WIND)]
        pairs += 1
    return tuple(faces)


def veered(direction: Compass, table: Sequence[int]) -> Compass:
    points = list(Compass)
    return points[(points.index(direction) + table.count(RIGHT) - table.count(LEFT)) % len(points)]


def strength_after(strength: int, table: Sequence[int], reading: Reading) -> int:
    steps = [1 if face == RISES else -1 for face in table if face in (RISES, FALLS)]
    netted, in_sequence = _within_limits(strength + sum(steps)), strength
    for step in steps:
        in_sequence = _within_limits(in_sequence + step)
    return netted if netted == in_sequence or reading(Ruling.WIND_AT_LIMIT) == "netted" else in_sequence


def _within_limits(strength: int) -> int:
    return max(WEAKEST, min(strength, STRONGEST))
