"""Two accounts of one thing fill in each other's blanks, as the halves of a battle do."""

from collections.abc import Sequence
from typing import Any

from attrs import evolve

from commands.engine.names import label_of
from commands.engine.registry import kind_of_command
from commands.merging.redirects import Redirects
from ledger.entries import Step
from ledger.events import Event
from ledger.model.dice import DieRolled
from ledger.streams import OFFICER
from projections.replay.story import Version

GAME_COMMANDS = ("battle", "result")
_BLANK_WITHOUT = {
    "scenario": (),
    "terrain": (),
    "note": (),
    "prisoner": ("condemned",),
    "condemned": ("prisoner",),
    "rescued": ("open",),
    "winner": ("open", "draw", "solo"),
    "surrender": ("open", "draw"),
    "draw": ("open", "winner", "surrender", "solo"),
}
"""Each field of a game, with the others that speak to the same matter."""


def game_filled_in(
    version: Version, other: Version, redirects: Redirects, outdated: Sequence[Step] = ()
) -> Version:
    """What stood in an `outdated` wording of the game was taken out on purpose, and is no blank."""
    for told in (step for step in other.steps if step.command["do"] in GAME_COMMANDS):
        steps = (
            _filled_in(step, told, redirects, outdated) if step.command["do"] in GAME_COMMANDS else step
            for step in version.steps
        )
        version = evolve(version, steps=tuple(steps))
    return version


def with_dice_of(version: Version, other: Version, redirects: Redirects) -> Version:
    """It takes over the dice that only the other has thrown."""
    thrown = {(redirects.id(event.originator_id), die.purpose) for event, die in used_dice(version)}
    lacking = [e for e, die in used_dice(other) if (redirects.id(e.originator_id), die.purpose) not in thrown]
    if not lacking:
        return version
    # Typed faces go to their subjects in order, so the stored ones, which know their subject, replace them.
    steps = (
        evolve(step, command={k: v for k, v in step.command.items() if k not in ("dice", "decline", "later")})
        for step in version.steps
    )
    return evolve(version, steps=tuple(steps), events=(*version.events, *lacking))


def used_dice(version: Version) -> list[tuple[Event, DieRolled]]:
    return [(e, e.fact) for e in version.events if type(e.fact) is DieRolled and not e.fact.unused]


def _filled_in(step: Step, told: Step, redirects: Redirects, outdated: Sequence[Step]) -> Step:
    command, names = dict(step.command), told.names | step.names
    fields = {*kind_of_command(command).field_keys, "note"}
    for field, rivals in _BLANK_WITHOUT.items():
        said = told.command.get(field)
        is_blank = field in fields and not any(command.get(each) for each in (field, *rivals))
        if said and is_blank and all(old.command.get(field) != said for old in outdated):
            command[field] = said
    listed = {
        man
        for each in (step, *outdated)
        for part in ("out", "benched")
        for man in _men(each, part, redirects)
    }
    for part in fields & {"benched", *([] if command.get("open") else ["out"])}:
        for man, name in _men(told, part, redirects).items():
            if man not in listed:
                is_clear = redirects.id(names.get(label_of(OFFICER, name), man)) == man
                command[part] = [*_as_list(command.get(part)), name if is_clear else man]
    return evolve(step, command=command, names=names) if command != step.command else step


def _men(step: Step, part: str, redirects: Redirects) -> dict[str, str]:
    """Their names as typed, by id."""
    return dict(
        zip(_as_list(redirects.meaning(step).get(part)), _as_list(step.command.get(part)), strict=True)
    )


def _as_list(value: Any) -> list[str]:
    return [value] if isinstance(value, str) else list(value or ())
