"""The open questions that go on to the next season, and the opening with which each comes in."""

from collections.abc import Iterator

from attrs import frozen

from commands.rules.aftermath.advancing import Advancing
from commands.rules.aftermath.injury import InjuryRolls, without_its_battle
from commands.rules.recruiting.generator import Generating
from commands.rules.recruiting.ranks import StartingXp
from commands.rules.warband.still_owed import Called, OldQuestion, ids_in
from commands.rules.warband.succession import Tie
from commands.seasons.company import Company
from ledger.model.questions import Question
from ledger.model.warband import Warband
from ledger.streams import OFFICER, WARBAND, kind_of


@frozen
class Carried:
    question: OldQuestion
    comes_with: str
    """The last warband to open of those whose men or goods it names."""


def is_asked_anew(question: Question) -> bool:
    """Whether an opening raises it by itself, from the roster."""
    unrolled = question.procedure == Advancing.name and question.state == {"officer": question.subject}
    return (unrolled and not question.dice) or question.procedure in (Tie.name, StartingXp.name)


def carried_questions(company: Company) -> Iterator[Carried]:
    for warband in company.going:
        for question in warband.owed.values():
            if not is_asked_anew(question) and (each := carried(company, warband, question)):
                yield each


def carried(company: Company, warband: Warband, question: Question) -> Carried | None:
    """None for a candidate, who lapses with his turn, and if it concerns a warband that stays behind."""
    moment, state = company.moment, question.state
    if question.procedure == Generating.name:
        return None
    if question.procedure == InjuryRolls.name:
        state = without_its_battle(moment, question)
        state["rivals"] = [each for each in state.get("rivals", ()) if each in company]
    options = [each for each in question.options if question.need != "captor" or each in company]
    ids = list(ids_in((question.subject, state, options)))
    found = {each: _called(company, each) for each in ids}
    owners = [owner for _name, owner in found.values() if owner]
    if not all(each in company for each in (*owners, *(key for key in ids if kind_of(key) == WARBAND))):
        return None
    old = OldQuestion(
        warband=warband.name,
        procedure=question.procedure,
        subject=question.subject,
        need=question.need,
        state=state,
        die=question.die,
        options=tuple(options),
        dice=question.dice,
        declined=question.declined,
        called={key: name for key, (name, _owner) in found.items()},
    )
    return Carried(old, max((warband.id, *owners), key=company.places.__getitem__))


def _called(company: Company, key: str) -> tuple[Called, str | None]:
    """And the warband whose man, ship or item it is."""
    moment = company.moment
    if kind_of(key) == WARBAND:
        return Called(moment.name(key)), None
    if kind_of(key) == OFFICER:
        man = moment.officer(key)
        return Called(man.name, moment.name(man.warband), gone=bool(man.gone)), man.warband
    for owner in company.going:
        if ship := owner.ships.get(key):
            return Called(ship.name, owner.name), owner.id
        if item := owner.items.get(key):
            return Called(item.name, owner.name, item.holder and moment.name(item.holder)), owner.id
    return Called(), None
