"""What each entry is to hold after the merge, and the decisions that make it so."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import datetime
from typing import Any

from attrs import Factory, evolve, frozen

from commands.merging.accounts import used_dice
from commands.merging.copies import Copies, Side
from commands.merging.redirects import Redirects
from commands.merging.views import Choice, MergeQuestion
from ledger.entries import Step
from ledger.errors import InvalidInput
from ledger.text.language import _
from ledger.text.phrases import Phrase, in_codes
from ledger.text.spelling import fold, quoted
from projections.replay.story import Version
from projections.replay.twins import holder_of, origins_of


@frozen
class Answers:
    decide: Mapping[str, str] = Factory(dict)
    """A choice for each question, by its id."""
    prefer: Sequence[str] = ()
    """For any other question, the first of these that it allows."""

    def to(self, question: MergeQuestion) -> Choice | None:
        if (given := self.decide.get(question.id)) is None:
            return next((Choice(each) for each in self.prefer if each in question.choices), None)
        if given not in question.choices:
            raise InvalidInput(
                _(
                    "{choice} does not answer {id}. Its choices are: {choices}.",
                    choice=quoted(given),
                    id=question.id,
                    choices=", ".join(question.choices),
                )
            )
        return Choice(given)

    def note(self, question: MergeQuestion, asked: list[MergeQuestion]) -> Choice | None:
        """Adds the question to those `asked`, with its answer if there is one, and returns that."""
        asked.append(evolve(question, answer=self.to(question)))
        return asked[-1].answer


@frozen
class Decision:
    """It is recorded as an ordinary correction or move, so that it travels to the other copy."""

    reason: Phrase
    entries: tuple[int, ...]
    moves: bool = False
    judges: bool = False
    """It says which of the entries are one thing, and corrects nobody."""
    restores: tuple[int, ...] = ()
    """Entries of an undone merge that count again."""


class Outcome:
    def __init__(self, copies: Copies, answers: Answers) -> None:
        self.copies, self.ours, self.theirs, self.answers = copies, copies.ours, copies.theirs, answers
        self.versions: dict[int, Version] = {}
        """The commands and dice of each entry that is new here, or is not to stay as we have it."""
        self.placed_by: dict[int, Side] = {}
        """For a shared entry that was moved, the copy whose place for it holds."""
        self.same_as = dict(copies.ours.story.same_as)
        """Each empty twin, with the entry that holds the thing."""
        self.partial: dict[int, int] = {}
        """Likewise, but the twin keeps other commands that a correction has put into its slot."""
        self.places: dict[int, int] = {}
        """Entries that share a place, after all that either copy has before it: ours, by theirs."""
        self.earliest: dict[int, int] = {}
        """Twins of different days, of which the one that stays takes the earlier place: ours, by theirs."""
        self.in_play: set[int] = set()
        """The entries on which the copies may differ."""
        self.paired: set[int] = set()
        """Those that this merge has already compared with a likely twin."""
        self.accounts: dict[str, Choice] = {}
        """For the ids of a game that was typed in both, whose account holds."""
        self.decisions: list[Decision] = []
        self.questions: list[MergeQuestion] = []
        self.notes: list[str] = []

    def entries(self) -> list[int]:
        """All that are to have a slot, but for the campaign's opening."""
        return sorted({*self.ours.order, *self.versions} - {0})

    def version(self, number: int) -> Version:
        return self.versions.get(number) or self.ours.standing(number)

    def stands(self, number: int) -> bool:
        return bool(self.version(number).steps)

    def typed(self, number: int) -> tuple[datetime, str]:
        return self.copies.holder(number).typed(number)

    def first_typed(self, number: int) -> tuple[datetime, str]:
        return min(map(self.typed, origins_of(self.same_as, number)))

    def put(self, number: int, version: Version, same_as: int | None) -> None:
        self.versions[number] = version
        if self.ours.has(number) and version is self.ours.story.versions(number)[-1]:
            del self.versions[number]
        self.same_as.pop(number, None)
        if same_as:
            self.same_as[number] = same_as

    def alone(self, side: Side) -> list[int]:
        """The things that stand, and of which the other copy has nothing standing. In story order."""
        other = self.theirs if side is self.ours else self.ours
        there = {holder_of(self.same_as, number) for number in self.in_play if other.counted(number)}
        left = self.in_play - there
        return [
            number for number in side.order if number in left and side.counted(number) and self.stands(number)
        ]

    def redirects(self, supposed: Iterable[tuple[int, int]] = ()) -> Redirects:
        """With any `supposed` twins, each with the entry that would stay."""
        twins = {twin: holder_of(self.same_as, twin) for twin in self.same_as} | self.partial | dict(supposed)
        steps = ((self._ever_said(twin), self.version(stays).steps) for twin, stays in twins.items())
        return Redirects(steps, twins | self._ends_of_open_games(twins))

    def _ends_of_open_games(self, twins: Mapping[int, int]) -> dict[int, int]:
        """A game that was typed as it began asks for injuries in its result, and a whole one by itself."""
        found: dict[int, int] = {}
        for twin, stays in twins.items():
            steps = [*self._ever_said(twin), *self.version(stays).steps]
            if any(step.command.get("open") for step in steps):
                ids = {made for step in steps for made in step.minted.values()}
                results = [
                    number
                    for number in self.entries()
                    for step in self._ever_said(number)[:1]
                    if step.command["do"] == "result" and ids & {*step.names.values()}
                ]
                found |= dict.fromkeys([twin, *results], next(filter(self.stands, results), stays))
        return found

    def _ever_said(self, number: int) -> list[Step]:
        return [
            step for side in (self.ours, self.theirs) if side.has(number) for step in side.ever_said(number)
        ]

    def given_name(self, number: int, game: Step) -> str:
        """Its name, without the number that a merge has put after it."""
        name: str = game.command["name"]
        if (stem := re.sub(r" \(\d{1,2}\)$", "", name)) == name:
            return name
        steps = (step for each in origins_of(self.same_as, number) for step in self._ever_said(each))
        return stem if any(fold(step.command.get("name", "")) == fold(stem) for step in steps) else name

    def say_the_same(self, one: Version, other: Version) -> bool:
        """Whoever typed them, and on whatever day."""
        redirects = self.redirects()
        said = [
            (
                [_in_any_order(in_codes(redirects.meaning(step))) for step in each.steps],
                [(d.purpose, d.face) for _e, d in used_dice(each)],
            )
            for each in (one, other)
        ]
        return said[0] == said[1]

    def are_alike(self, one: int, other: int) -> bool:
        """Whether our version of a thing and theirs leave nothing to choose."""
        versions = [self.ours.standing(one), self.theirs.standing(other)]
        for index, number in enumerate((one, other)):
            steps = (
                evolve(step, command=step.command | {"name": self.given_name(number, step)})
                if step.command["do"] == "battle"
                else step
                for step in versions[index].steps
            )
            versions[index] = evolve(versions[index], steps=tuple(steps))
        fields = ("date", "note", "battle", "by") if one == other else ("note",)
        rest = [[[step.command.get(field) for field in fields] for step in each.steps] for each in versions]
        days = [[event.stamp.day for event in each.events[:1]] for each in versions]
        is_turn = versions[0].steps[0].command["do"] == "turn"
        return (
            self.say_the_same(*versions)
            and rest[0] == rest[1]
            and (one == other or is_turn or days[0] == days[1])
        )

    def join(self, reason: Phrase, stays: int, gone: int) -> None:
        """Records that the two are one thing. Commands of another kind that share the slot are left there."""
        kinds = {step.command["do"] for step in self.version(stays).steps}
        steps = self.version(gone).steps
        rest = tuple(step for step in steps if step.command["do"] not in kinds) if len(steps) > 1 else ()
        self.put(gone, evolve(self.version(gone), steps=rest), None if rest else stays)
        if rest:
            self.partial[gone] = stays
        self.paired |= {stays, gone}
        self.decisions.append(Decision(reason, (gone, stays), judges=not rest))

    def keep_apart(self, one: int, other: int) -> None:
        self.paired |= {one, other}
        self.decisions.append(Decision(Phrase.TWO_THINGS, (one, other), judges=True))

    def ask(
        self,
        key: str,
        prompt: str,
        ours: Iterable[int],
        theirs: Collection[int],
        *choices: Choice,
        reason: str | None = None,
    ) -> Choice | None:
        """The referee's answer, if he has given one. `ours` and `theirs` are the entries to show him."""
        told = _told(self.ours, ours), _told(self.theirs, theirs)
        question = MergeQuestion(key, prompt, *told, choices, None, self.theirs.news_of(theirs), reason)
        return self.answers.note(question, self.questions)

    def amend(self, reason: Phrase, steps: Mapping[int, Sequence[Step]]) -> None:
        """No steps make an entry void. Its dice stay with it."""
        for number, new in steps.items():
            self.versions[number] = evolve(self.version(number), steps=tuple(new))
        if steps:
            self.decisions.append(Decision(reason, tuple(steps)))

    @property
    def open_questions(self) -> tuple[MergeQuestion, ...]:
        return tuple(each for each in self.questions if each.answer is None)


def _in_any_order(said: dict[str, Any]) -> dict[str, Any]:
    lists = (field for field in ("warbands", "out", "benched") if isinstance(said.get(field), list))
    return said | {field: sorted(said[field]) for field in lists}


def _told(side: Side, numbers: Iterable[int]) -> tuple[str, ...]:
    told: list[str] = []
    for number in numbers:
        day = [str(event.stamp.day) for event in side.standing(number).events[:1]]
        heading = " ".join(filter(None, (f"#{side.own(number)}", *day, side.record(number).by)))
        told.append(f"{heading}: {' '.join(side.lines(number)) or _('Void.')}")
    return tuple(told)
