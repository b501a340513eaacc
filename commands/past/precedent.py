"""What a command did when it was last decided. A change to the past holds on to that.

It is read from the stored events, so the entries of every release have one.
"""

from collections.abc import Iterator, Sequence
from typing import Protocol

from ledger.entries import Step
from ledger.events import Event, Stamp
from ledger.model.battle import Battle, BattleBegan
from ledger.model.dice import DieRolled
from ledger.model.questions import Question
from ledger.model.warband import QuestionClosed
from ledger.places import Place
from projections.replay.story import Version
from projections.replay.world import World


class RestOfStory(Protocol):
    """What only the rest of the story can tell."""

    def has_moved_to(self, question: Question, was: str, version: Version) -> bool:
        """Whether `question` is the one that `version` answered under the id `was`."""

    def is_new(self, question: Question, version: Version) -> bool:
        """Whether the story in which `version` stood never asked it."""

    def saw_him_play(self, officer: str, stamp: Stamp) -> int | None:
        """An entry which shows that he was on the table in the battle that began with `stamp`."""


class Precedent:
    """For one command of a slot. `versions` come newest first, and without any it binds to nothing."""

    def __init__(
        self,
        step: Step,
        place: Place,
        versions: Sequence[Version] = (),
        rest_of_story: RestOfStory | None = None,
    ) -> None:
        self.rest_of_story = rest_of_story
        self.slot, index = place
        self.versions = [version for version in versions if version.steps]
        self.step: Step | None = None
        self.events: Sequence[Event] = ()
        self.amended = True
        """A person has changed the command since."""
        for stood in self.versions[:1]:
            old = _likest(step, index, stood.steps)
            self.step, self.amended = stood.steps[old], as_typed(stood.steps[old]) != as_typed(step)
            self.events = [event for event in stood.events if event.stamp.place[1] == old]

    @property
    def stamp(self) -> Stamp | None:
        return self.events[0].stamp if self.events else None

    def battle(self, world: World, today: World | None, warband: str, usual: Battle | None) -> Battle | None:
        """The battle of a command that names none: the one that it had, while its warband is in that one.

        `usual` is the one that a new command would take here.
        """
        if not self.stamp or (usual and self._gains(usual, today, warband)):
            return usual
        if self.stamp.battle:
            had: Battle | None = world.get(self.stamp.battle)
            return had if had and warband in had.warbands else usual
        own = {warband, *world.warband(warband).officers}
        return usual if self.amended and own.isdisjoint(e.originator_id for e in self.events) else None

    def _gains(self, battle: Battle, today: World | None, warband: str) -> bool:
        """Whether the battle is in the same entry, was corrected to have this side, or has been put back."""
        if battle.place[0] == self.slot:
            return True
        if today is None:
            return False
        if as_it_stood := today.get(battle.id):
            return warband not in as_it_stood.warbands
        return any(event.stamp.battle == battle.id for each in self.versions for event in each.events)

    @property
    def answered(self) -> str | None:
        """The id of the question that the command was given for."""
        return next(answers_in(self.events), None)

    def question(self, world: World) -> tuple[str, Question] | None:
        """That question and the warband that owes it, whichever entry asks it now."""
        if not (was := self.answered):
            return None
        owed = {key: (band.id, each) for band in world.warbands() for key, each in band.owed.items()}
        if was in owed or not (rest_of_story := self.rest_of_story):
            return owed.get(was)
        moved = (each for each in owed.values() if rest_of_story.has_moved_to(each[1], was, self.versions[0]))
        return next(moved, None)

    def threw_for(self, world: World, battle: str | None) -> Iterator[tuple[str, Question]]:
        """The questions that an earlier entry now asks in the command's stead, for dice that it threw."""
        read = {
            (e.fact.purpose, e.originator_id)
            for e in self.events
            if type(e.fact) is DieRolled and not e.fact.unused
        }
        for warband in world.warbands() if read else ():
            for question in warband.owed.values():
                if (question.die, question.subject) in read and question.battle == battle:
                    closed = any(event.fact == QuestionClosed(question.id) for event in self.events)
                    if closed or (
                        self.rest_of_story and self.rest_of_story.is_new(question, self.versions[0])
                    ):
                        yield warband.id, question

    def saw_him_play(self, officer: str) -> int | None:
        """If the command is a battle that had him on the table, an entry which shows that he did play."""
        for event in self.events:
            if type(began := event.fact) is BattleBegan and any(officer in s.fought for s in began.sides):
                return self.rest_of_story.saw_him_play(officer, event.stamp) if self.rest_of_story else None
        return None


def answers_in(events: Sequence[Event]) -> Iterator[str]:
    """The ids of the questions that were answered. Whatever answers one begins by closing it."""
    step = None
    for event in events:
        if event.stamp.place[1] != step and type(event.fact) is QuestionClosed:
            yield event.fact.id
        step = event.stamp.place[1]


def as_typed(step: Step) -> dict[str, object]:
    """Keeping an entry gives it an override, and leaves it the same entry."""
    return step.command | {"override": None}


def _likest(step: Step, index: int, old: Sequence[Step]) -> int:
    """An amendment may add, drop or reorder the commands of a slot."""
    if len(old) == 1:
        return 0
    return max(
        range(len(old)),
        key=lambda n: (
            as_typed(old[n]) == as_typed(step),
            old[n].command["do"] == step.command["do"],
            -abs(n - index),
        ),
    )
