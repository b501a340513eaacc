"""Merges in the record: where an entry came from, what a merge did, and what an undo took back."""

from collections.abc import Iterable

from ledger.text.language import N_, _, ngettext
from projections.replay.story import Story


def origin_in_words(story: Story, number: int) -> list[str]:
    record = story.entry(number)
    if record.origin is None:
        return []
    if record.origin.letter:
        return [
            _("Came by letter from {other}; taken in #{n}.", other=record.origin.copy, n=record.merged_in)
        ]
    said = _(
        "From {other}, where it is #{was}; merged in #{n}.",
        other=record.origin.copy,
        was=record.origin.entry,
        n=record.merged_in,
    )
    return [said]


def merge_in_words(story: Story, number: int) -> str:
    """For the entry that closed a merge."""
    record, first = story.entry(number), entries_of_merge(story, number)[0]
    other = record.step.command["other"]
    if record.origin:
        return _("That copy merged {other} here.", other=other)
    brought = sum(1 for each in range(first, number) if story.entry(each).origin)
    counted = ngettext("{n} entry", "{n} entries", brought)
    if (origin := story.entry(first).origin) and origin.letter and origin.copy == other:
        said = N_("Takes a letter from {other}: {entries}, from #{first} on.")
        return _(said, other=other, entries=counted, first=first)
    return _("Merges {other}: {entries}, from #{first} on.", other=other, entries=counted, first=first)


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
