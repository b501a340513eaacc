"""Entries that both copies hold, and that either has corrected, undone or moved since they last met."""

from commands.merging.copies import Side, commands_of
from commands.merging.outcome import Decision, Outcome
from commands.merging.views import Choice
from ledger.text.language import _


def take_their_changes(outcome: Outcome) -> None:
    ours, theirs = outcome.ours, outcome.theirs
    new = set(theirs.unseen)
    outcome.versions |= {number: theirs.standing(number) for number in theirs.order if number in new}
    for number in sorted(theirs.amended.keys() - new):
        if number not in ours.amended:
            outcome.versions[number] = theirs.standing(number)
        elif commands_of(ours.standing(number).steps) != commands_of(theirs.standing(number).steps):
            _amended_in_both(outcome, number)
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


def _amended_in_both(outcome: Outcome, number: int) -> None:
    prompt = _("Entry {n} was changed in both copies, differently.", n=number)
    if choice := outcome.ask(f"entry-{number}", prompt, [number], [number], Choice.OURS, Choice.THEIRS):
        outcome.versions[number] = (outcome.ours if choice is Choice.OURS else outcome.theirs).standing(
            number
        )
        outcome.decisions.append(Decision(_("changed in both copies"), (number,)))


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
        outcome.decisions.append(Decision(_("moved in both copies"), tuple(numbers), moves=True))


def _place(side: Side, number: int, fixed: set[int]) -> int:
    """The last of the `fixed` entries that stands before it."""
    return next(each for each in reversed(side.order[: side.order.index(number)]) if each in fixed)
