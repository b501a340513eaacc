"""Pairings that were published while the copies were apart."""

from commands.merging.copies import Side
from commands.merging.outcome import Outcome
from commands.merging.views import Choice
from ledger.model.league import PairingsPublished
from ledger.text.language import _
from ledger.text.phrases import Phrase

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
