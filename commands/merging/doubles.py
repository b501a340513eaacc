"""Besides games and turns, what may have been typed in both copies: a founding, an answer, a resent form."""

from collections.abc import Hashable, Iterator, Sequence

from commands.merging.copies import Side
from commands.merging.outcome import Outcome
from commands.merging.views import Choice
from ledger.entries import Step
from ledger.model.campaign import WarbandListed
from ledger.model.dice import DieRolled, Purpose
from ledger.model.warband import QuestionClosed
from ledger.text.language import N_, _
from ledger.text.spelling import fold
from projections.battle.slips import topics_told

_EITHER = Choice.OURS, Choice.THEIRS
_KINDS = {
    "warband": (N_("A warband of this name was founded in both copies."), _EITHER),
    "answer": (N_("The same question was answered in both copies, differently."), _EITHER),
    "key": (N_("Two different entries were sent with the same key."), (*_EITHER, Choice.BOTH)),
    "award": (N_("A likely double: the same award was typed in both copies."), (*_EITHER, Choice.BOTH)),
}
_INCIDENTAL = ("by", "note", "date", "key", "battle")


def gist(steps: Sequence[Step]) -> list[object]:
    """The commands, without who typed them and when."""
    return [{key: value for key, value in step.command.items() if key not in _INCIDENTAL} for step in steps]


def settle_doubles(outcome: Outcome) -> None:
    ours: dict[tuple[str, Hashable], list[int]] = {}
    for number in outcome.ours.only:
        for mark in _marks(outcome.ours, number):
            ours.setdefault(mark, []).append(number)
    paired: set[int] = set()
    for other in outcome.theirs.only:
        for mark in _marks(outcome.theirs, other):
            for one in ours.get(mark, ()):
                if paired.isdisjoint({one, other}) and outcome.stands(one) and outcome.stands(other):
                    paired |= {one, other}
                    _settle(outcome, mark[0], one, other)


def _marks(side: Side, number: int) -> Iterator[tuple[str, Hashable]]:
    """What the entry would share with its double, under each of the _KINDS."""
    version = side.standing(number)
    command, battle = version.steps[0].command, version.events and version.events[0].stamp.battle
    for event in version.events:
        if type(event.fact) is WarbandListed:
            yield "warband", fold(event.fact.name)
    # A question that an entry closes first is one that it answers. Those closed later have only lapsed.
    for event in version.events[:1]:
        if type(event.fact) is QuestionClosed:
            yield "answer", event.fact.id
    # Each copy's half of a battle may have put the man out, and so have asked for his roll by itself.
    for event in version.events:
        if battle and type(event.fact) is DieRolled and event.fact.purpose is Purpose.INJURY:
            yield "answer", (battle, event.originator_id)
    if key := side.record(number).step.command.get("key"):
        yield "key", key
    # An injury or a share may be told in several answers, which are paired above.
    if command["do"] not in ("answer", "injury"):
        for line, subject in topics_told(command["do"], version.events):
            yield "award", (battle, repr(gist(version.steps)))
            yield "award", (battle, line.key, subject)


def _settle(outcome: Outcome, kind: str, one: int, other: int) -> None:
    prompt, choices = _KINDS[kind]
    if kind != "award" and _content(outcome, one) == _content(outcome, other):
        first = outcome.ours.typed(one) < outcome.theirs.typed(other)
        choice: Choice | None = Choice.OURS if first else Choice.THEIRS
        stays, spare = (one, other) if first else (other, one)
        said = _(
            "#{spare} repeats #{n}, which was typed in the other copy. It counts once.", spare=spare, n=stays
        )
        outcome.notes.append(said)
    else:
        choice = outcome.ask(f"{kind}-{one}", _(prompt), [one], [other], *choices)
    if choice in _EITHER:
        outcome.twins[other] = one
        outcome.amend(_("typed in both copies"), {other if choice is Choice.OURS else one: ()})


def _content(outcome: Outcome, number: int) -> object:
    version = outcome.version(number)
    dice = [(e.fact.purpose, e.fact.face) for e in version.events if type(e.fact) is DieRolled]
    return gist(version.steps), dice
