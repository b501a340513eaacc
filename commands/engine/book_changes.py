"""What a restatement does to the club's book, and to the entries that took a figure from it."""

from collections.abc import Iterator

from commands.engine.lookups import in_words
from commands.engine.receipts import BookChange
from commands.engine.restating import Restated
from ledger.model.campaign import FigureRecorded
from ledger.places import slot_number
from ledger.text.language import _
from projections.book.view import key_in_words
from projections.replay.story import Story


def book_changes(story: Story, restated: Restated) -> tuple[BookChange, ...]:
    old, new = story.world.campaign.book, restated.world.campaign.book
    return tuple(
        BookChange(key, old.get(key), new.get(key)) for key in old | new if old.get(key) != new.get(key)
    )


def book_warnings(story: Story, restated: Restated) -> Iterator[str]:
    for slot, unread in restated.unread.items():
        advice = _("Give what your book says now. If it says the same, confirm that you looked it up.")
        yield f"#{slot_number(slot)}: {in_words(unread)} {advice}"
    disturbed = sorted({*restated.rewritten, *(block.slot for block in restated.blocks)})
    stood = {slot: each for slot in disturbed for each in story.versions(slot_number(slot))[-1:]}
    writers = {
        event.fact.key: version.slot
        for version in reversed(stood.values())
        for event in version.events
        if type(event.fact) is FigureRecorded and event.fact.value is not None
    }
    for key, writer in writers.items():
        readers = [
            slot
            for slot, each in stood.items()
            if each.slot > writer and key in restated.blanks.get(slot, ())
        ]
        if readers:
            yield _(
                "{entries} took a figure that entry {n} wrote in the book, and would now lack it: {figure}. "
                "If it is right, first write it in the book as a late entry, after entry {n}.",
                entries=", ".join(f"#{slot_number(slot)}" for slot in readers),
                n=slot_number(writer),
                figure=key_in_words(key),
            )
