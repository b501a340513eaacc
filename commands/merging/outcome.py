"""What each entry is to hold after the merge, and the decisions that make it so."""

from collections.abc import Iterable, Mapping, Sequence

from attrs import Factory, evolve, frozen

from commands.merging.copies import Copies, Side
from commands.merging.views import Choice, MergeQuestion
from ledger.entries import Step
from ledger.errors import InvalidInput
from ledger.text.language import _
from ledger.text.spelling import quoted
from projections.replay.story import Version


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


@frozen
class Decision:
    """It is recorded as an ordinary correction or move, so that it travels to the other copy."""

    reason: str
    entries: tuple[int, ...]
    moves: bool = False


class Outcome:
    def __init__(self, copies: Copies, answers: Answers) -> None:
        self.copies, self.ours, self.theirs, self.answers = copies, copies.ours, copies.theirs, answers
        self.versions: dict[int, Version] = {}
        """The commands and dice of each entry that is new here, or is not to stay as we have it."""
        self.placed_by: dict[int, Side] = {}
        """For a shared entry that was moved, the copy whose place for it holds."""
        self.twins: dict[int, int] = {}
        """Entries that stand for one event and so share a place: ours, by theirs."""
        self.decisions: list[Decision] = []
        self.questions: list[MergeQuestion] = []
        self.notes: list[str] = []

    def version(self, number: int) -> Version:
        return self.versions.get(number) or self.ours.standing(number)

    def stands(self, number: int) -> bool:
        return bool(self.version(number).steps)

    def ask(
        self, key: str, prompt: str, ours: Iterable[int], theirs: Iterable[int], *choices: Choice
    ) -> Choice | None:
        """The referee's answer, if he has given one. `ours` and `theirs` are the entries to show him."""
        question = MergeQuestion(key, prompt, _told(self.ours, ours), _told(self.theirs, theirs), choices)
        self.questions.append(evolve(question, answer=self.answers.to(question)))
        return self.questions[-1].answer

    def amend(self, reason: str, steps: Mapping[int, Sequence[Step]]) -> None:
        """No steps make an entry void. Its dice stay with it."""
        for number, new in steps.items():
            self.versions[number] = evolve(self.version(number), steps=tuple(new))
        if steps:
            self.decisions.append(Decision(reason, tuple(steps)))

    @property
    def open_questions(self) -> tuple[MergeQuestion, ...]:
        return tuple(each for each in self.questions if each.answer is None)


def _told(side: Side, numbers: Iterable[int]) -> tuple[str, ...]:
    told: list[str] = []
    for number in numbers:
        day = [str(event.stamp.day) for event in side.standing(number).events[:1]]
        heading = " ".join(filter(None, (f"#{side.own(number)}", *day, side.record(number).by)))
        told.append(f"{heading}: {' '.join(side.lines(number)) or _('Void.')}")
    return tuple(told)
