"""The rulebook in the reader's language, with a campaign's readings."""

from attrs import evolve, frozen

from ledger.model.campaign import Campaign, is_banned
from ledger.model.rulings import Ruling
from ledger.model.vocabulary import Ability, Source
from ledger.text.language import _
from projections.book.house import HouseRule, house_rules
from projections.book.house_terms import HouseAbility, house_terms_of
from projections.rulebook.abilities import ABILITIES
from projections.rulebook.readings import READINGS
from projections.rulebook.rules import RULES
from projections.rulebook.rulings import QUESTIONS


@frozen
class RuleLine:
    id: str
    topic: str
    text: str
    source: str


@frozen
class AbilityLine:
    id: Ability
    name: str
    who: str
    text: str
    off: str | None
    source: str
    house_rule: bool = False
    banned: bool = False
    """By a house rule."""


@frozen
class Reading:
    id: str
    meaning: str


@frozen
class RulingLine:
    id: Ruling
    title: str
    question: str
    reading: str
    default: str
    readings: tuple[Reading, ...]
    entry: int | None
    row: str


@frozen
class FixedReading:
    id: str
    text: str
    house_rule: bool


@frozen
class Rulebook:
    rules: tuple[RuleLine, ...]
    abilities: tuple[AbilityLine, ...]
    rulings: tuple[RulingLine, ...]
    readings: tuple[FixedReading, ...]
    house_rules: tuple[HouseRule, ...] = ()


def rulebook(campaign: Campaign | None) -> Rulebook:
    """Without a campaign, the default readings are in force."""
    return Rulebook(
        tuple(
            RuleLine(key, _(topic), _(text), _source(lines)) for key, (topic, lines, text) in RULES.items()
        ),
        _abilities(campaign),
        tuple(_ruling(ruling, campaign) for ruling in Ruling),
        tuple(FixedReading(key, _(text), house) for key, (house, text) in READINGS.items()),
        house_rules(campaign.book) if campaign else (),
    )


def rule_number(key: str) -> str:
    """R34 or A7, under which people cite it. An id that is a word is for the terminal only."""
    return key if key[0].isupper() else ""


def _source(lines: str) -> str:
    if lines.isdigit():
        return _("supplement, line {lines}", lines=lines)
    return _("supplement, lines {lines}", lines=lines)


def _abilities(campaign: Campaign | None) -> tuple[AbilityLine, ...]:
    lines = tuple(map(_ability, Ability))
    if campaign is None:
        return lines
    lines += tuple(map(_house_ability, house_terms_of(campaign).abilities))
    return tuple(evolve(line, banned=is_banned(campaign, line.id)) for line in lines)


def _house_ability(ability: HouseAbility) -> AbilityLine:
    post = _("captain only") if ability.captain else _("any officer")
    who = ", ".join([*(each.value if each.house else each.label for each in ability.nations), post])
    off = _("While he is: {states}.", states=", ".join(each.label for each in ability.off))
    return AbilityLine(
        ability.id,
        ability.id.value,
        who,
        ability.text,
        off if ability.off else None,
        Source.HOUSE.label,
        True,
    )


def _ability(ability: Ability) -> AbilityLine:
    terms = ABILITIES[ability]
    post = _("captain only") if terms.captain else _("any officer")
    who = f"{terms.nation.label}, {post}" if terms.nation else post
    off = _(terms.off) if terms.off else None
    return AbilityLine(ability, ability.label, who, _(terms.text), off, _source(terms.lines))


def _ruling(ruling: Ruling, campaign: Campaign | None) -> RulingLine:
    row, question, *meanings = QUESTIONS[ruling]
    default = ruling.readings[0]
    return RulingLine(
        id=ruling,
        title=ruling.label,
        question=_(question),
        reading=campaign.reading(ruling) if campaign else default,
        default=default,
        readings=tuple(Reading(key, _(text)) for key, text in zip(ruling.readings, meanings, strict=True)),
        entry=campaign.ruled_in.get(ruling) if campaign else None,
        row=row,
    )
