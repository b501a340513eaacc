"""The rulebook in the reader's language, with a campaign's readings."""

from attrs import evolve, frozen

from ledger.model.campaign import Campaign, is_banned
from ledger.model.rulings import Ruling
from ledger.model.vocabulary import Ability, Source
from ledger.text.language import _
from projections.book.house import HouseRule, house_rules
from projections.book.house_terms import HouseAbility, house_terms_of
from projections.book.keys import passage_key
from projections.rulebook.abilities import ABILITIES
from projections.rulebook.readings import READINGS
from projections.rulebook.rules import RULES
from projections.rulebook.rulings import QUESTIONS
from projections.rulebook.sections import SECTIONS_OF_RULES, Section, rests_on, sections_in_words


@frozen
class RuleLine:
    id: str
    topic: str
    text: str
    source: str
    passage: str | None = None
    """The supplement's own words, if the club has pasted them."""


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
    passage: str | None = None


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
    rests_on: tuple[str, ...]
    """The ids of the rules and abilities whose words it interprets."""
    source: str


@frozen
class FixedReading:
    id: str
    text: str
    house_rule: bool
    rests_on: tuple[str, ...]
    source: str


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
            RuleLine(key, _(topic), _(text), _source(key), _passage(campaign, key))
            for key, (topic, text) in RULES.items()
        ),
        _abilities(campaign),
        tuple(_ruling(ruling, campaign) for ruling in Ruling),
        tuple(
            FixedReading(key, _(text), house, rests_on(key), _source(*rests_on(key)))
            for key, (house, text) in READINGS.items()
        ),
        house_rules(campaign.book) if campaign else (),
    )


def rule_number(key: str) -> str:
    """R34 or A7, under which people cite it. An id that is a word is for the terminal only."""
    return key if key[0].isupper() else ""


def _source(*rules: str) -> str:
    sections = dict.fromkeys(section for rule in rules for section in _sections(rule))
    if not sections:
        return _("the supplement is silent")
    return _("supplement: {sections}", sections=sections_in_words(*sections))


def _sections(rule: str) -> tuple[Section, ...]:
    return SECTIONS_OF_RULES.get(rule) or (Section(f"Способности › {ABILITIES[Ability(rule)].heading}"),)


def _passage(campaign: Campaign | None, rule: str) -> str | None:
    return campaign.book.get(passage_key(rule)) if campaign else None


def _abilities(campaign: Campaign | None) -> tuple[AbilityLine, ...]:
    lines = tuple(evolve(_ability(each), passage=_passage(campaign, each)) for each in Ability)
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
    return AbilityLine(ability, ability.label, who, _(terms.text), off, _source(ability))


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
        rests_on=rests_on(row),
        source=_source(*rests_on(row)),
    )
