"""A turn that was ended in both copies ends once."""

from attrs import evolve

from commands.merging.copies import Side
from commands.merging.outcome import Outcome
from ledger.entries import Step
from ledger.events import Event
from ledger.model.campaign import TurnEnded
from ledger.model.dice import DieRolled
from ledger.text.language import _


def end_turns_once(outcome: Outcome) -> None:
    ours, theirs = _ends(outcome.ours), _ends(outcome.theirs)
    for turn in sorted(ours.keys() & theirs.keys()):
        if ours[turn] in theirs.values() or theirs[turn] in ours.values():
            continue
        outcome.twins[theirs[turn]] = ours[turn]
        if outcome.stands(ours[turn]) and outcome.stands(theirs[turn]):
            _end_once(outcome, turn, ours[turn], theirs[turn])


def _ends(side: Side) -> dict[int, int]:
    """The entries since the fork that end a turn, by turn."""
    return {
        event.fact.turn: side.renumbering.number(own)
        for own in side.seals
        for version in side.story.versions(own)[-1:]
        for event in version.events
        if type(event.fact) is TurnEnded
    }


def _end_once(outcome: Outcome, turn: int, *ends: int) -> None:
    """The later end stands, whichever copy merges. It takes over the Recruiters' dice that it lacks."""
    spare, stays = sorted(
        ends, key=lambda n: (outcome.version(n).events[0].stamp.day, outcome.copies.holder(n).typed(n))
    )
    version = outcome.version(stays)
    rolled = {event.originator_id for event in version.events if _is_used_die(event)}
    dice = [event for event in outcome.version(spare).events if _is_used_die(event)]
    steps = {spare: [step for step in outcome.version(spare).steps if step.command["do"] != "turn"]}
    if lacking := [event for event in dice if event.originator_id not in rolled]:
        # Typed faces go to the warbands in order, so the stored ones, which know their warband, replace them.
        outcome.versions[stays] = evolve(version, events=(*version.events, *lacking))
        steps[stays] = [
            _without_dice(step) if step.command["do"] == "turn" else step for step in version.steps
        ]
    outcome.amend(_("the turn was ended in both copies"), steps)
    outcome.notes.append(
        _("Turn {turn} was ended in both copies. It ends once, in #{n}.", turn=turn, n=stays)
    )
    if len(lacking) < len(dice):
        outcome.notes.append(
            _(
                "Both rolled a Recruiter's die. That of #{n} counts; the other is on record in #{spare}.",
                n=stays,
                spare=spare,
            )
        )


def _is_used_die(event: Event) -> bool:
    return type(event.fact) is DieRolled and not event.fact.unused


def _without_dice(step: Step) -> Step:
    return evolve(step, command={k: v for k, v in step.command.items() if k not in ("dice", "decline")})
