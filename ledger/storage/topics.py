"""The closed registry of topics. A module of facts is imported only when a row needs it."""

from functools import cache
from importlib import import_module

from ledger.events import DECLARED, Fact

_HOMES = {
    "model.battle": ("battle.began/1", "battle.ended/1"),
    "model.campaign": (
        "campaign.opened/1",
        "warband.listed/1",
        "turn.ended/1",
        "figure.recorded/1",
        "ruling.made/1",
        "ruling.applied/1",
    ),
    "model.dice": ("die.rolled/1", "roll.declined/1"),
    "model.dispute": ("dispute.raised/1", "dispute.settled/1"),
    "entries": ("entry.recorded/1",),
    "events": ("slot.retracted/1", "rule.waived/1"),
    "model.fleet": ("ship.gained/1", "ship.altered/1", "ship.lost/1"),
    "model.gear": ("item.gained/1", "item.lost/1", "rarity.met/1", "sailors.changed/1"),
    "model.officer": (
        "officer.joined/1",
        "xp.started/1",
        "xp.gained/1",
        "ability.gained/1",
        "injury.resolved/1",
        "game.missed/1",
        "officer.captured/1",
        "escape.failed/1",
        "officer.freed/1",
        "officer.died/1",
    ),
    "model.recruits": ("candidate.offered/1", "candidate.hired/1", "rerolls.allowed/1", "reroll.spent/1"),
    "model.roster": (
        "renamed/1",
        "noted/1",
        "post.assigned/1",
        "absence.set/1",
        "injury.lasted/1",
        "injury.cured/1",
        "prisoner.stripped/1",
        "officer.dismissed/1",
        "warband.retired/1",
        "wound.carried/1",
        "outsider.named/1",
    ),
    "model.supplies": ("supply.rolled/1", "rapier-luck.spent/1", "scenario.rolled/1"),
    "model.tabletop": (
        "grenade.missed/1",
        "melee.fought/1",
        "save.tried/1",
        "repair.tried/1",
        "wind.rolled/1",
        "soldiers.mustered/1",
        "soldiers.ordered/1",
    ),
    "model.training": ("skill.learned/1", "characteristic.improved/1", "list.gained/1"),
    "model.warband": (
        "warband.founded/1",
        "officer.enlisted/1",
        "gold.moved/1",
        "luck.moved/1",
        "captain.appointed/1",
        "captain.lost/1",
        "battle.joined/1",
        "prisoner.taken/1",
        "prisoner.gone/1",
        "question.raised/1",
        "question.closed/1",
    ),
}
TOPICS = {topic: module for module, topics in _HOMES.items() for topic in topics}


@cache
def fact_class(topic: str) -> type[Fact]:
    import_module(f"ledger.{TOPICS[topic]}")
    return DECLARED[topic]
