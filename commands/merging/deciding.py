"""Deciding the merged story once, from its first change. Nothing is rolled."""

from collections.abc import Sequence
from typing import Any

from attrs import evolve

from commands.engine.edits import Edit
from commands.engine.lookups import Refiled, refiled
from commands.engine.play import Played
from commands.engine.restating import Restated, Restatement
from commands.engine.waivers import breaches
from commands.merging.copies import Side
from commands.merging.renumbering import CANDIDATE
from ledger.entries import Step
from ledger.errors import Refused
from ledger.model.campaign import FigureRecorded
from ledger.places import Slot, slot_number
from ledger.streams import WARBAND, kind_of
from projections.replay.story import Story, Version
from projections.replay.world import World
from projections.warband.candidates import pool_of


class MergedStory(Restatement):
    """The other copy's commands are not new ones: like ours, they keep their days and their candidates, and
    break no rule that nobody was shown."""

    def __init__(self, story: Story, theirs: Side) -> None:
        super().__init__(story)
        self.theirs = theirs

    def keeping_all(self) -> Restated:
        trial = MergedStory(self.story, self.theirs)
        trial.add(self._mint.entry, self.edits, "trial")
        return trial.run()

    def _restate(self, slot: Slot, versions: Sequence[Version], edit: Edit) -> None:
        if not (edit.steps and edit.dice_of):
            super()._restate(slot, versions, edit)
            return
        thrown, keep = [edit.dice_of, *reversed(versions)], edit.keep or self.keep_all
        try:
            played = self._decide_again(slot, edit.steps, thrown, waiving=False)
        except Refused as refusal:
            if not (keep and refusal.waivable):
                raise
            steps = tuple(evolve(step, command=step.command | {"override": keep}) for step in edit.steps)
            played = self._decide_again(slot, steps, thrown, waiving=True)
            self.result.kept[slot] = breaches(refusal, played)
        self.result.rewritten[slot] = played

    def _refiled(self, played: Played, versions: Sequence[Version], *, ask: bool) -> Refiled | None:
        """What a figure was read for in the other copy shows only in that copy's story."""
        if not versions or (stood := versions[0]).slot:
            return super()._refiled(played, versions, ask=ask)
        assert self.at is not None
        number = slot_number(self.at)
        if _figures(played) == _figures(stood) or stood.steps != self.theirs.standing(number).steps:
            return None
        story = self.theirs.history.story
        own = story.versions(self.theirs.own(number))[::-1]
        was = Restatement(story)._trial(story.order.world_before(own[0].slot), own)
        return refiled(stood, was, played, looked_up=False, ask=ask) if was else None

    def _play(
        self,
        world: World,
        slot: Slot,
        steps: Sequence[Step],
        versions: Sequence[Version],
        undo: dict[str, Any],
    ) -> Played:
        return super()._play(world, slot, [_same_candidate(world, step) for step in steps], versions, undo)


def _figures(version: Version | Played) -> list[FigureRecorded]:
    return [event.fact for event in version.events if type(event.fact) is FigureRecorded]


def _same_candidate(world: World, step: Step) -> Step:
    """Candidates are numbered within a turn, so those of the other copy may have shifted the number."""
    label = f"{CANDIDATE}{step.command.get('candidate')}"
    if (since := step.names.get(label)) is None:
        return step
    warbands = (meant for meant in step.names.values() if kind_of(meant) == WARBAND and world.get(meant))
    numbers = [man.number for each in warbands for man in pool_of(world, each) if str(man.since) == since]
    if len(numbers) != 1 or numbers == [step.command["candidate"]]:
        return step
    names = {key: meant for key, meant in step.names.items() if key != label}
    names[f"{CANDIDATE}{numbers[0]}"] = since
    return evolve(step, command=step.command | {"candidate": numbers[0]}, names=names)
