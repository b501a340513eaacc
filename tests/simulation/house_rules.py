"""Which kinds of house rule have had an effect in a campaign, and not only been written in its book."""

from ledger.events import RuleWaived
from ledger.model.dice import DieRolled, Purpose

HOUSE_RULES = {
    "house nation": lambda story: any(each.nation.house for each in story.world.warbands()),
    "house ability": lambda story: any(
        man.ability and man.ability.house
        for each in story.world.warbands()
        for man in story.world.serving(each.id)
    ),
    "ban waived": lambda story: any(each.rule == "banned" for each in facts(story, RuleWaived)),
    "house injury table": lambda story: any(
        die.purpose is Purpose.FURTHER and not die.unused for die in facts(story, DieRolled)
    ),
}


def facts(story, kind):
    return (event.fact for event in story.events() if type(event.fact) is kind)


def house_rules_in(story):
    return {name for name, was_played in HOUSE_RULES.items() if was_played(story)}
