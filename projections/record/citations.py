"""Which rules of the supplement an entry's events show at work."""

from collections.abc import Iterable

from ledger.events import Event, Fact
from ledger.model.dice import DieRolled
from ledger.model.vocabulary import Ability, Rank
from ledger.text.language import _
from projections.rulebook.abilities import ABILITIES
from projections.rulebook.rules import RULES

BY_TOPIC = {"captain.lost/1": "R34"}
BY_CAUSE = {
    ("ability.gained/1", "founding"): "R35",
    ("ability.gained/1", "rolled"): "R37",
    ("captain.appointed/1", "most-xp"): "R34",
    ("captain.appointed/1", "chosen"): "R34",
    ("captain.appointed/1", "last-left"): "R34",
    ("luck.moved/1", "surrender-bonus"): Ability.ARISTOCRAT,
    ("luck.moved/1", "release-bonus"): Ability.ARISTOCRAT,
    ("luck.moved/1", "free-ship-bonus"): Ability.ARISTOCRAT,
    ("luck.moved/1", "advance"): "R44",
    ("gold.moved/1", "naval-guns"): Ability.NAVAL_OFFICER,
    ("gold.moved/1", "carpenter"): Ability.CARPENTER,
}
BY_DIE = {
    "surgeon": Ability.SURGEON,
    "dodger": Ability.DODGER,
    "treasurer": Ability.TREASURER,
    "joining": "R36",
    "ability": "R37",
    "recruiter": Ability.RECRUITER,
    "marines": Ability.MARINE_COMMANDER,
    "grenades": Ability.PYROTECHNICIAN,
    "save": Ability.ZEALOT,
    "rapier": "R10",
    "pattern": "R39",
    "primary": "R40",
    "skills": "R41",
    "advance": "R42-R44",
}


def _rule_of(fact: Fact) -> str | None:
    if isinstance(fact, DieRolled):
        return BY_DIE.get(fact.purpose)
    if getattr(fact, "doubled_by", None):
        return Ability.ARISTOCRAT
    if fact.topic == "escape.failed/1" and getattr(fact, "needed", 1) > 1:
        return Ability.DODGER
    if fact.topic == "officer.joined/1":
        return "R27" if getattr(fact, "rank", None) is Rank.NOVICE else "R29"
    return BY_TOPIC.get(fact.topic) or BY_CAUSE.get((fact.topic, getattr(fact, "cause", "")))


def rules_applied(events: Iterable[Event]) -> list[str]:
    """Rule ids such as "R34", and the ids of abilities."""
    return list(dict.fromkeys(filter(None, (_rule_of(event.fact) for event in events))))


def cited_in_words(rule: str) -> list[str]:
    """A line for the ability or the rule, or for each rule of a range such as "R42-R44"."""
    if isinstance(rule, Ability):
        return [f"{rule.label}: {_(ABILITIES[rule].text)}"]
    ends = [int(end.removeprefix("R")) for end in rule.split("-")]
    return [f"R{n}: {_(RULES[f'R{n}'][2])}" for n in range(ends[0], ends[-1] + 1)]
