"""The events up to a cut, and which of them make the story rather than the bookkeeping."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from ledger.events import Event, RuleWaived
from ledger.model import battle, fleet, gear, officer, roster, training, warband
from ledger.streams import CAMPAIGN
from projections.battle.figures import figures_in
from projections.narration import Narrator
from projections.replay.history import Moment
from projections.replay.live import entries_of

_STORY = {
    *(battle.BattleBegan, battle.BattleEnded, battle.SideAdded, RuleWaived),
    *(warband.WarbandFounded, warband.CaptainAppointed, warband.GoldMoved, warband.LuckMoved),
    *(officer.OfficerJoined, officer.AbilityGained, officer.InjuryResolved, officer.GameMissed),
    *(officer.OfficerCaptured, officer.EscapeFailed, officer.OfficerFreed, officer.OfficerDied),
    *(officer.XpGained, training.SkillLearned, training.CharacteristicImproved, training.ListGained),
    *(roster.Renamed, roster.PostAssigned, roster.AbsenceSet, roster.InjuryLasted, roster.InjuryCured),
    *(roster.OfficerDismissed, roster.WarbandRetired, fleet.ShipGained, fleet.ShipLost, gear.ItemGained),
}
_ROUTINE_CAUSES = {
    *("founding", "starting", "hire", "ability", "buy", "bought", "sell", "sailors"),
    *("guns", "naval-guns", "refit", "carpenter", "cure"),
}


_AS_IT_CAME = (gear.ItemGained, training.SkillLearned, training.ListGained, roster.PostAssigned)
"""What an imported warband brings along is on its sheet, and would swamp the story."""


def events_of(moment: Moment) -> list[Event]:
    """Every event that counts at the moment, in story order."""
    return [event for _number, events in entries_of(moment) for event in events]


def is_story(event: Event) -> bool:
    fact = event.fact
    if type(fact) is gear.ItemGained:
        return fact.cause == "found"
    if type(fact) is officer.XpGained and not fact.gain:
        return False
    if type(fact) is fleet.ShipGained:
        return True
    if type(fact) in _STORY and getattr(fact, "cause", None) not in _ROUTINE_CAUSES:
        return True
    return bool(event.stamp.battle) and any(figures_in(event))


def told(moment: Moment, events: Iterable[Event]) -> tuple[str, ...]:
    """One line for each command, in the narrator's sentences."""
    narrator = Narrator(moment.name)
    commands = (list(same) for _place, same in groupby(events, lambda event: event.stamp.place))
    return tuple(filter(None, (" ".join(_sentences(narrator, command)) for command in commands)))


def _sentences(narrator: Narrator, events: Sequence[Event]) -> list[str]:
    said: list[str] = []
    if any(type(event.fact) is warband.WarbandFounded for event in events):
        events = [event for event in events if type(event.fact) not in _AS_IT_CAME]
    for event, sentences in narrator.in_runs(events):
        if isinstance(event.fact, RuleWaived) and not said:  # What it waives is too routine to be told.
            sentences = [f"{_whose(narrator, event)}. {each}" for each in sentences]
        said += sentences
    return said


def _whose(narrator: Narrator, event: Event) -> str:
    number = f"#{event.stamp.number}"
    return number if event.originator_id == CAMPAIGN else f"{number}, {narrator.subject(event)}"


def notes_on(moment: Moment, stream: str) -> tuple[str, ...]:
    """Every note that a warband, officer or battle has had, oldest first."""
    facts = [event.fact for event in moment.events(stream)]
    notes = [getattr(facts[0], "note", None), *(fact.text for fact in facts if type(fact) is roster.Noted)]
    return tuple(dict.fromkeys(filter(None, notes)))
