"""Where things stand in the story, which is the order played and need not be the order typed.

A slot holds the commands of one entry. Slots sort as tuples, and there is room between any two:

    (7, 0)       entry 7, typed in its turn
    (7, 0, 51)   entry 51, put between 7 and 44
    (7, 44)      entry 44, typed late and placed after entry 7
    (8, 0)       entry 8
"""

import sys
from itertools import takewhile

Slot = tuple[int, ...]
Place = tuple[Slot, int]
"""A slot, and which of its commands: a correction may put several into one slot."""

LAST = sys.maxsize
END: Place = ((LAST, 0), 0)


def slot_number(slot: Slot) -> int:
    """The entry by which people know the slot."""
    return slot[-1] or slot[0]


def placed_by(slot: Slot) -> int:
    """The entry that made the slot: its own, or one that moved it there."""
    return max(slot)


def is_in_order(slot: Slot) -> bool:
    """Whether its entry stands where it was typed."""
    return slot[-1] == 0


def after_entry(number: int) -> Place:
    """The end of the story as it was when that entry was typed."""
    return (number, 0), LAST


def slot_between(previous: Slot, following: Slot, entry: int) -> Slot:
    """A slot for a new entry, whose number is higher than any in the two neighbours."""
    for index, (low, high) in enumerate(zip(previous, following, strict=False)):
        if low < high:
            return (*previous[: index + 1], entry)
    zeros = takewhile(lambda part: part == 0, following[len(previous) :])
    return (*previous, *zeros, 0, entry)
