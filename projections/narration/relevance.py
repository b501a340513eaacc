"""What an entry stores but a reader is spared: questions since settled, and rulings that decided nothing."""

from collections.abc import Callable, Sequence

from ledger.events import Event
from ledger.model.campaign import RulingApplied
from ledger.model.dice import DieRolled, Purpose
from ledger.model.officer import InjuryResolved, Officer
from ledger.model.rulings import Ruling
from ledger.model.vocabulary import Outcome, Status
from ledger.model.warband import CaptainAppointed, QuestionRaised
from projections.replay.world import Reader

_NOT_GRAVE = (Outcome.RECOVERED, Outcome.WOUNDED)


def is_settled(event: Event, now: Reader) -> bool:
    if type(event.fact) is not QuestionRaised:
        return False
    warband = now.get(event.originator_id)
    return not warband or event.fact.question.id not in warband.owed


def without_idle_rulings(events: Sequence[Event], after: Callable[[Event], Reader]) -> list[Event]:
    """An entry cites each ruling that a rule looked at. `after` gives the campaign just after an event.

    A citation is dropped only where it is certain that every reading gives the same result.
    """

    def is_idle(event: Event) -> bool:
        if type(cited := event.fact) is not RulingApplied or cited.ruling not in _IDLE:
            return False
        step = [each for each in events if each.stamp.place == event.stamp.place]
        return _IDLE[cited.ruling](cited.reading, step, after(event))

    return [event for event in events if not is_idle(event)]


def _nothing_to_dodge(_reading: str, events: Sequence[Event], world: Reader) -> bool:
    """Whose die comes first matters only if the injury die itself shows death or a serious wound."""
    facts = [event.fact for event in events]
    for fact in facts:
        if type(fact) is InjuryResolved and not fact.treated_by:
            return not (fact.dodged or fact.house) and fact.outcome in _NOT_GRAVE
    faces = [fact.face for fact in facts if type(fact) is DieRolled and fact.purpose is Purpose.INJURY]
    return bool(faces) and world.campaign.book.get(f"injury.{faces[0]}.outcome") in _NOT_GRAVE


def _heir_is_fit(reading: str, events: Sequence[Event], world: Reader) -> bool:
    """A fit officer who beats all the others succeeds whoever else may."""
    heirs = _heirs(events, world)
    return bool(heirs) and all(
        heir.status is Status.FIT and (reading == "anyone" or _leads(heir, world)) for heir in heirs
    )


def _heir_leads_anyway(reading: str, events: Sequence[Event], world: Reader) -> bool:
    heirs = _heirs(events, world)
    return reading == "before-awards" and bool(heirs) and all(_leads(heir, world) for heir in heirs)


def _heirs(events: Sequence[Event], world: Reader) -> list[Officer]:
    return [world.officer(event.fact.officer) for event in events if type(event.fact) is CaptainAppointed]


def _leads(heir: Officer, world: Reader) -> bool:
    others = (officer for officer in world.serving(heir.warband) if officer.id != heir.id)
    return all(other.xp is not None and other.xp < (heir.xp or 0) for other in others)


_IDLE = {
    Ruling.INJURY_ORDER: _nothing_to_dodge,
    Ruling.HEIR: _heir_is_fit,
    Ruling.SUCCESSION_XP: _heir_leads_anyway,
}
