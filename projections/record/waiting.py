"""The referee's tray. A request leaves it when it is declined or undone, or when its commands are recorded.

Each of them has a key, so the record itself says whether they were, and they cannot be taken twice.
"""

from hashlib import sha256
from typing import Any

from attrs import frozen

from projections.narration import Narrator
from projections.replay.story import Story


@frozen
class Waiting:
    entry: int
    by: str | None
    warband: str
    warband_id: str
    lines: tuple[str, ...]
    commands: tuple[dict[str, Any], ...]
    """To take it, the referee records these. They bear their player's name."""


def joining_key(key: str) -> str:
    """For the entry that takes a request, which has a command with that key, as a game already recorded."""
    return f"joined {sha256(key.encode()).hexdigest()[:16]}"


def waiting(story: Story) -> list[Waiting]:
    """Oldest first."""
    found = []
    for warband in story.world.warbands():
        for number in dict.fromkeys(warband.requests):
            stands, by = story.versions(number)[-1], story.entry(number).by
            asked = [each for step in stands.steps for each in step.command.get("commands", ())]
            if any(joining_key(each["key"]) in story.keys for each in asked):
                continue
            if left := [each | ({"by": by} if by else {}) for each in asked if each["key"] not in story.keys]:
                lines = tuple(Narrator(story.world.name).tell(stands.events))
                found.append(Waiting(number, by, warband.name, warband.id, lines, tuple(left)))
    return sorted(found, key=lambda each: each.entry)


def declined_entries(story: Story, after: int) -> dict[str, tuple[int, str]]:
    """By seal, the letters' entries that were turned down since entry `after`: in which entry, and why."""
    return {
        seal: (number, step.command["reason"])
        for number in range(after + 1, story.head + 1)
        for stands in story.versions(number)[-1:]
        for step in stands.steps
        if step.command["do"] == "decline"
        for seal in step.command.get("letter", ())
    }
