"""In words, where a merged entry came from and what a merge did."""

from ledger.text.language import _, ngettext
from projections.replay.story import Story


def origin_in_words(story: Story, number: int) -> list[str]:
    record = story.entry(number)
    if record.origin is None:
        return []
    said = _(
        "From {other}, where it is #{was}; merged in #{n}.",
        other=record.origin.copy,
        was=record.origin.entry,
        n=record.merged_in,
    )
    return [said]


def merge_in_words(story: Story, number: int) -> str:
    """For the entry that closed a merge."""
    record, first = story.entry(number), number
    other = record.step.command["other"]
    if record.origin:
        return _("That copy merged {other} here.", other=other)
    while first > 1 and story.entry(first - 1).merged_in == number:
        first -= 1
    brought = sum(1 for each in range(first, number) if story.entry(each).origin)
    counted = ngettext("{n} entry", "{n} entries", brought)
    return _("Merges {other}: {entries}, from #{first} on.", other=other, entries=counted, first=first)
