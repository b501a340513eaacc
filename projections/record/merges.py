"""Merges in the record: where an entry came from, what a merge did, and what an undo took back."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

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


def was_withdrawn(story: Story, number: int) -> bool:
    """Whether a person's last word on the entry was to take it back."""
    records = ((each, story.entry(each.entry)) for each in story.versions(number))
    said = [version for version, record in records if not (record.judges or record.is_merge)]
    return not said[-1].steps


class Word(NamedTuple):
    """What an entry says of the entries of undone merges."""

    entry: int
    takes_back: Sequence[int] = ()
    restores: Sequence[int] = ()


def words_of(story: Story, among: Iterable[int]) -> list[Word]:
    records = ((number, story.entry(number)) for number in among)
    return [
        Word(n, each.takes_back, each.restores) for n, each in records if each.takes_back or each.restores
    ]


def taken_back(story: Story, among: Iterable[int]) -> dict[int, int]:
    """Each entry that has not been taken in again, with the undo `among` these entries that took it back."""
    return taken_back_by(words_of(story, among))


def taken_back_by(words: Sequence[Word]) -> dict[int, int]:
    found: dict[int, int] = {}
    undos = {word.entry: word.takes_back for word in words}
    restorers: dict[int, list[int]] = {}
    for word in words:
        found |= dict.fromkeys(word.takes_back, word.entry)
        for each in word.restores:
            found.pop(each, None)
            restorers.setdefault(each, []).append(word.entry)
        # An undo may count again too, but not against a later decision to take its entries in.
        for each in word.restores:
            for entry in undos.get(each, ()):
                if not any(later > each and later not in found for later in restorers.get(entry, ())):
                    found[entry] = each
    return found
