"""Which rules of the supplement an entry's events show at work."""

from collections.abc import Iterable, Sequence

from ledger.events import Event, Fact, RuleWaived
from ledger.model.dice import DieRolled
from ledger.model.rulings import Ruling
from ledger.model.vocabulary import Ability, Rank
from projections.rulebook.abilities import ABILITIES
from projections.rulebook.rules import RULES
from projections.rulebook.rulings import QUESTIONS
from projections.rulebook.sections import rests_on

BY_TOPIC = {
    "captain.lost/1": "R34",
    "grenade.missed/1": "R1-R4",
    "soldiers.mustered/1": "R16-R19",
    "soldiers.ordered/1": "R20-R26",
}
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
    "opening": "R12",
    "check": "R13",
    "wind": "R14",
    "delay": "R15",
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


def rules_cited(events: Sequence[Event], rulings: Iterable[Ruling]) -> list[str]:
    """Those applied, one by one; those waived; and those whose words the rulings interpret."""
    applied = [each for rule in rules_applied(events) for each in _in_range(rule)]
    waived = [event.fact.rule for event in events if isinstance(event.fact, RuleWaived)]
    read = [rule for ruling in rulings for rule in rests_on(QUESTIONS[ruling][0])]
    return [rule for rule in dict.fromkeys([*applied, *waived, *read]) if rule in RULES or rule in ABILITIES]


def _in_range(rule: str) -> list[str]:
    if isinstance(rule, Ability):
        return [rule]
    ends = [int(end.removeprefix("R")) for end in rule.split("-")]
    return [f"R{n}" for n in range(ends[0], ends[-1] + 1)]
