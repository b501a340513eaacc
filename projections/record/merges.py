"""In words, where a merged entry came from and what a merge did."""

from ledger.text.language import N_, _, ngettext
from projections.record.undone_merges import entries_of_merge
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
