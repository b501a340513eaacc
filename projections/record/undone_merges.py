"""The entries of a merge, and which of them an undo has taken back."""

from collections.abc import Iterable

from projections.replay.story import Story


def entries_of_merge(story: Story, closing: int) -> range:
    first = closing
    while first > 1 and story.entry(first - 1).merged_in == closing:
        first -= 1
    return range(first, closing + 1)


def taken_back(story: Story, among: Iterable[int]) -> dict[int, int]:
    """Each entry that has not been taken in again, with the undo `among` these entries that took it back."""
    found: dict[int, int] = {}
    for number in among:
        record = story.entry(number)
        found |= dict.fromkeys(record.takes_back, number)
        for each in record.restores:
            found.pop(each, None)
            found |= dict.fromkeys(story.entry(each).takes_back, each)  # An undo may count again too.
    return found
