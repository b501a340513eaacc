"""Entries that both copies hold, and that either has moved since they last met."""

from commands.merging.copies import Side
from commands.merging.outcome import Decision, Outcome
from commands.merging.views import Choice
from ledger.text.language import _
from ledger.text.phrases import Phrase


def settle_moves(outcome: Outcome) -> None:
    ours, theirs = outcome.ours, outcome.theirs
    outcome.placed_by = dict.fromkeys(ours.moved, ours) | dict.fromkeys(theirs.moved, theirs)
    both = sorted(ours.moved.keys() & theirs.moved.keys())
    shared = set(ours.order) & set(theirs.order) if both else set()
    by_moves: dict[tuple[int, int], list[int]] = {}
    for number in both:
        if _place(ours, number, shared - {*both}) == _place(theirs, number, shared - {*both}):
            del outcome.placed_by[number]
        else:  # A battle and its aftermath are moved together, so they make one question.
            by_moves.setdefault((ours.moved[number][-1], theirs.moved[number][-1]), []).append(number)
    for numbers in by_moves.values():
        _moved_in_both(outcome, numbers, shared - {*both})


def _moved_in_both(outcome: Outcome, numbers: list[int], fixed: set[int]) -> None:
    first = numbers[0]
    prompt = _(
        "Entry {n} was moved in both copies: here after #{ours}, there after #{theirs}.",
        n=first,
        ours=_place(outcome.ours, first, fixed),
        theirs=_place(outcome.theirs, first, fixed),
    )
    if choice := outcome.ask(f"place-{first}", prompt, numbers, numbers, Choice.OURS, Choice.THEIRS):
        outcome.placed_by |= dict.fromkeys(numbers, outcome.ours if choice is Choice.OURS else outcome.theirs)
        outcome.decisions.append(Decision(Phrase.MOVED_IN_BOTH, tuple(numbers), moves=True))


def _place(side: Side, number: int, fixed: set[int]) -> int:
    """The last of the `fixed` entries that stands before it."""
    return next(each for each in reversed(side.order[: side.order.index(number)]) if each in fixed)
