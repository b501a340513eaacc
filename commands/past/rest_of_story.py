"""What the rest of the story tells a command that is decided again: where its question went, who played."""

from collections.abc import Iterator, Mapping, Sequence

from commands.engine.play import Played
from commands.engine.run import PROCEDURES
from commands.past.edits import Edits
from commands.past.precedent import answers_in
from ledger.entries import Step
from ledger.events import Event, Stamp
from ledger.model.league import TallyMoved
from ledger.model.officer import InjuryResolved, OfficerCaptured, XpGained
from ledger.model.questions import Question
from ledger.model.warband import QuestionRaised
from ledger.places import Slot, slot_number
from projections.replay.story import Story, Version
from projections.replay.world import World


class RestatedStory:
    def __init__(self, story: Story, edits: Edits, rewritten: Mapping[Slot, Played], world: World) -> None:
        """The last three are those of a restatement, and change as it goes on."""
        self.story, self.edits, self.rewritten, self.world = story, edits, rewritten, world

    def has_moved_to(self, question: Question, was: str, version: Version) -> bool:
        old = next((each for each in self._asked_by(was) if each.id == was), None)
        if old is None or _matter(old) != _matter(question):
            return False
        procedure = PROCEDURES[old.procedure]
        alike = procedure.interchangeable and not old.dice and not question.dice
        elsewhere = procedure.either_side and old.battle != question.battle and self._stands(old.battle)
        return (alike or self.is_new(question, version)) and not elsewhere and not self._taken(was, version)

    def is_new(self, question: Question, version: Version) -> bool:
        asker = self.story.versions(question.entry)[-1:] if version.slot else self._brought(question.entry)
        return all(each.id != question.id for stood in asker for each in _raised_in(stood))

    def saw_him_play(self, officer: str, stamp: Stamp) -> int | None:
        for number, version in self._left_standing():
            for event in version.events:
                of_the_game = event.stamp.battle == stamp.battle or (
                    not event.stamp.battle and event.stamp.day == stamp.day and type(event.fact) is XpGained
                )
                if of_the_game and _shows_play(event, officer):
                    return number
        return None

    def _stands(self, battle: str | None) -> bool:
        return bool(battle and self.world.get(battle))

    def _asked_by(self, question: str) -> Iterator[Question]:
        number = int(question.partition("-")[0])
        for version in (*self._brought(number), *reversed(self.story.versions(number))):
            yield from _raised_in(version)

    def _brought(self, number: int) -> tuple[Version, ...]:
        """The entry as another copy has it."""
        theirs = (edit.dice_of for slot, edit in self.edits.items() if slot_number(slot) == number)
        return tuple(version for version in theirs if version and not version.slot)

    def _taken(self, question: str, version: Version) -> bool:
        """Whether another entry was given for that same question. Then it has not moved: it is answered."""
        now = {slot_number(slot): played for slot, played in self.rewritten.items()}
        for number in now.keys() | self.story.slot_of.keys():
            stood = self._brought(number) or self.story.versions(number)[-1:]
            if any(each is version for each in (*stood, *self.story.versions(number))):
                continue
            meant = [answer for each in stood for answer in answers_in(each.events)]
            answers = list(answers_in(now[number].events)) if number in now else meant
            if question in answers and (question in meant or not meant):
                return True
        return False

    def _left_standing(self) -> Iterator[tuple[int, Version]]:
        """Each entry as it was last decided, unless a person has now taken it back."""
        edits = {slot_number(slot): edit for slot, edit in self.edits.items()}
        for number in sorted(edits.keys() | self.story.slot_of.keys()):
            edit, versions = edits.get(number), self.story.versions(number)[-1:]
            if edit and edit.dice_of:
                yield number, edit.dice_of
            elif versions and (not edit or edit.steps is None or _same_men(edit.steps, versions[0])):
                yield number, versions[0]


def _same_men(steps: Sequence[Step], stood: Version) -> bool:
    """Whether an amendment still does the same kinds of thing to the same officers."""
    old, new = (
        {(step.command["do"], step.command.get("officer")) for step in each} for each in (stood.steps, steps)
    )
    return old <= new


def _raised_in(version: Version) -> Iterator[Question]:
    return (event.fact.question for event in version.events if type(event.fact) is QuestionRaised)


def _matter(question: Question) -> tuple[object, ...]:
    """What is asked and about whom, and for which goods, candidate or game."""
    state = question.state
    goods = state["terms"].get("key") if isinstance(state.get("terms"), dict) else None
    asked = question.procedure, question.need, question.subject
    return *asked, goods, state.get("candidate"), state.get("warbands")


def _shows_play(event: Event, officer: str) -> bool:
    """Going out is not here: a battle that lists him so refuses by itself."""
    fact = event.fact
    if type(fact) is InjuryResolved:
        return fact.treated_by == officer
    earned = (type(fact) is XpGained and fact.gain > 0) or (type(fact) is TallyMoved and fact.change > 0)
    return event.originator_id == officer and (earned or type(fact) is OfficerCaptured)
