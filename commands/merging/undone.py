"""A merge that one copy has undone, while the other still holds what it brought."""

from commands.merging.copies import Side
from commands.merging.outcome import Decision, Outcome
from commands.merging.views import Choice
from ledger.text.language import _
from ledger.text.phrases import Phrase
from projections.record.merges import Word, taken_back_by, words_of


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
        _give_way(undoer, holder, undo, held)
        outcome.decisions.append(
            Decision(Phrase.MERGED_AGAIN, _touched(holder, held), judges=True, restores=tuple(held))
        )
    out = _taken_back_after(outcome)
    for undoer, holder in (ours, theirs), (theirs, ours):
        overruled: dict[int, list[int]] = {}
        for number, undo in undoer.taken_back.items():
            if number not in out and holder.has(number) and number not in holder.taken_back:
                overruled.setdefault(undo, []).append(number)
        for undo, held in overruled.items():
            _give_way(undoer, holder, undo, held)


def restore_what_stands(outcome: Outcome) -> None:
    """An entry that stands but was still listed as taken back would have no say in the next merge."""
    if held := tuple(number for number in sorted(_taken_back_after(outcome)) if _stands(outcome, number)):
        outcome.decisions.append(Decision(Phrase.MERGED_AGAIN, held, judges=True, restores=held))


def _stands(outcome: Outcome, number: int) -> bool:
    return (number in outcome.versions or number in outcome.ours.story.slot_of) and outcome.stands(number)


def _give_way(undoer: Side, holder: Side, undo: int, held: list[int]) -> None:
    undoer.forget(undo, held)
    holder.news = sorted({*holder.news, *held})


def _taken_back_after(outcome: Outcome) -> dict[int, int]:
    """As the merged record will have it, with the decisions so far."""
    ours, theirs, here = outcome.ours.story, outcome.theirs, outcome.theirs.renumbering.number
    brought = (
        Word(here(word.entry), [*map(here, word.takes_back)], [*map(here, word.restores)])
        for word in words_of(theirs.story, map(theirs.own, theirs.unseen))
    )
    decisions = enumerate((each for each in outcome.decisions if each.entries), outcome.copies.last + 1)
    decided = (Word(number, restores=each.restores) for number, each in decisions)
    return taken_back_by([*words_of(ours, ours.entries), *brought, *decided])


def _touched(side: Side, entries: list[int]) -> tuple[int, ...]:
    """The slots that these entries opened, or that a person changed with them."""
    opened = (number for number in entries if side.own(number) in side.story.slot_of)
    return tuple(sorted({*opened, *side.amended_by(entries), *side.moved_by(entries)}))
