"""A merge that one copy has undone, while the other still holds what it brought."""

from commands.merging.copies import Side
from commands.merging.outcome import Decision, Outcome
from commands.merging.views import Choice
from ledger.text.language import _
from ledger.text.phrases import Phrase


def settle_undone_merges(outcome: Outcome) -> None:
    """Whoever merges the same entries again wants them. But no undo strikes out a copy's own unasked."""
    copies, ours, theirs = outcome.copies, outcome.ours, outcome.theirs
    again = [(ours, theirs, undo, held) for undo, held in copies.undone_by(ours).items()]
    for undo, held in copies.undone_by(theirs).items():
        prompt = _(
            "The other copy undid a merge that had brought it these entries. Do they still count here?"
        )
        shown = _touched(ours, held)
        if outcome.ask(f"undone-{undo}", prompt, shown, [], Choice.OURS, Choice.THEIRS) is not Choice.THEIRS:
            again.append((theirs, ours, undo, held))
    for undoer, holder, undo, held in again:
        undoer.forget(undo, held)
        holder.news = sorted({*holder.news, *held})
        outcome.decisions.append(
            Decision(Phrase.MERGED_AGAIN, _touched(holder, held), judges=True, restores=tuple(held))
        )


def _touched(side: Side, entries: list[int]) -> tuple[int, ...]:
    """The slots that these entries opened, or that a person changed with them."""
    opened = (number for number in entries if side.own(number) in side.story.slot_of)
    return tuple(sorted({*opened, *side.amended_by(entries), *side.moved_by(entries)}))
