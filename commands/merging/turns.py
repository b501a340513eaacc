"""A turn that was ended in both copies ends once."""

from commands.merging.accounts import used_dice, with_dice_of
from commands.merging.copies import Side
from commands.merging.outcome import Outcome
from ledger.model.campaign import TurnEnded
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
    outcome.versions[stays] = with_dice_of(version, other, outcome.leads())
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
