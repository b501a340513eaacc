"""What both copies did while apart, and the merged story does once: a turn's end, a move, pairings."""

from commands.merging.accounts import used_dice, with_dice_of
from commands.merging.copies import Side
from commands.merging.outcome import Decision, Outcome
from commands.merging.views import Choice
from ledger.model.campaign import TurnEnded
from ledger.model.league import PairingsPublished
from ledger.text.language import _
from ledger.text.phrases import Phrase


def end_turns_once(outcome: Outcome) -> None:
    ours, theirs = _ends(outcome, outcome.ours), _ends(outcome, outcome.theirs)
    for turn in sorted(ours.keys() & theirs.keys()):
        outcome.places[theirs[turn]] = ours[turn]
        _end_once(outcome, turn, ours[turn], theirs[turn])


def _ends(outcome: Outcome, side: Side) -> dict[int, int]:
    """The entries that end a turn in this copy alone, by turn."""
    return {
        event.fact.turn: number
        for number in outcome.alone(side)
        for event in side.standing(number).events
        if type(event.fact) is TurnEnded
    }


def _end_once(outcome: Outcome, turn: int, *ends: int) -> None:
    """The later end stands, whichever copy merges. It takes over the Recruiters' dice that it lacks."""
    spare, stays = sorted(ends, key=lambda n: (outcome.version(n).events[0].stamp.day, outcome.typed(n)))
    version, other = outcome.version(stays), outcome.version(spare)
    outcome.versions[stays] = with_dice_of(version, other, outcome.redirects())
    outcome.join(Phrase.TURN_ENDED_IN_BOTH, stays, spare)
    outcome.notes.append(
        _("Turn {turn} was ended in both copies. It ends once, in #{n}.", turn=turn, n=stays)
    )
    if len(used_dice(outcome.version(stays))) < len(used_dice(version)) + len(used_dice(other)):
        outcome.notes.append(
            _(
                "Both rolled a Recruiter's die. That of #{n} counts; the other is on record in #{spare}.",
                n=stays,
                spare=spare,
            )
        )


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


Games = frozenset[frozenset[str]]


def settle_pairings(outcome: Outcome) -> None:
    ours, theirs = _published(outcome, outcome.ours), _published(outcome, outcome.theirs)
    turn_here, turn_there = outcome.ours.now.campaign.turn, outcome.theirs.now.campaign.turn
    for turn in sorted(ours.keys() | theirs.keys()):
        here, there = ours.get(turn, {}), theirs.get(turn, {})
        if turn == turn_here < turn_there and here:
            _drop_outdated(outcome, turn, [*here], [])
        elif turn == turn_there < turn_here and there:
            _drop_outdated(outcome, turn, [], [*there])
        elif turn == turn_here == turn_there and here and there:
            _choose(outcome, turn, here, there)


def _published(outcome: Outcome, side: Side) -> dict[int, dict[int, Games]]:
    """By turn, then by entry."""
    found: dict[int, dict[int, Games]] = {}
    for number in filter(outcome.stands, side.only):
        for event in side.standing(number).events:
            if type(event.fact) is PairingsPublished:
                found.setdefault(event.fact.turn, {})[number] = frozenset(map(frozenset, event.fact.games))
    return found


def _choose(outcome: Outcome, turn: int, here: dict[int, Games], there: dict[int, Games]) -> None:
    if [*here.values()][-1] == [*there.values()][-1]:
        return
    prompt = _("The copies published different pairings for turn {turn}.", turn=turn)
    if choice := outcome.ask(f"pairings-{turn}", prompt, here, there, Choice.OURS, Choice.THEIRS):
        _withdraw(outcome, Phrase.PAIRED_OTHERWISE, [*(there if choice is Choice.OURS else here)])


def _drop_outdated(outcome: Outcome, turn: int, here: list[int], there: list[int]) -> None:
    """If they stood, they could fall after the end of their turn and pass for the next one's."""
    prompt = _("These pairings are for turn {turn}, which the other copy has ended.", turn=turn)
    for number in (*here, *there):
        shown = ([number], []) if here else ([], [number])
        if outcome.ask(f"outdated-{number}", prompt, *shown, Choice.VOID):
            _withdraw(outcome, Phrase.TURN_WAS_OVER, [number])


def _withdraw(outcome: Outcome, reason: Phrase, entries: list[int]) -> None:
    steps = {
        n: [step for step in outcome.version(n).steps if step.command["do"] != "publish"] for n in entries
    }
    outcome.amend(reason, steps)
