"""The keys of the club's book: what each figure is, and what it may hold. No figure has a default."""

import re
from collections.abc import Iterable, Mapping
from functools import partial
from itertools import product
from typing import Literal

from attrs import frozen

from ledger.model.league import Counted
from ledger.model.vocabulary import (
    Ability,
    Characteristic,
    Fate,
    GearFate,
    Nation,
    Rank,
    SkillList,
    Stoppage,
    Term,
)
from ledger.text.language import N_
from ledger.text.spelling import fold
from projections.rulebook.rules import RULES

NAME = "{name}"
RULE = "{rule}"
LONGEST_PASSAGE = 3_000
TERM_SLOTS: dict[str, type[Term]] = {"{rank}": Rank, "{list}": SkillList}
_FACES = re.compile(r"\{(\d)\.\.(\d)\}")


@frozen
class Pattern:
    key: str
    about: str
    """Still in English."""
    kind: (
        Literal["number", "points", "ascending", "flag", "name", "text", "passage", "rarity"] | type[Term]
    ) = "number"
    low: int = 0
    high: int = 1_000_000_000
    house: bool = False
    """Whether it departs from the supplement, and so is marked as the club's own."""
    many: bool = False
    """Whether it holds a list of its kind's terms."""
    sparse: bool = False
    """Few clubs use it, so the book lists none of its blanks."""

    @property
    def parts(self) -> list[str]:
        return re.findall(r"\{.*?\}|[^.]+", self.key)

    def fixed_paths(self) -> list[tuple[str, ...]]:
        """Each of its keys, in parts. There are none if the club supplies a name."""
        return [] if NAME in self.key else list(product(*map(fillings, self.parts)))

    def split(self, key: str) -> tuple[str, ...] | None:
        """The key in as many parts as the pattern has, if it can be. Only a name may hold dots."""
        parts, own = key.split("."), self.parts
        if NAME in own and len(parts) > len(own):
            parts = [parts[0], ".".join(parts[1:-1]), parts[-1]]
        return tuple(parts) if len(parts) == len(own) else None

    def path_of(self, key: str) -> tuple[str, ...] | None:
        """The parts of a stored key, if it is one of this pattern's."""
        path = self.split(key)
        if path and all(
            own == NAME or part in fillings(own) for own, part in zip(self.parts, path, strict=True)
        ):
            return path
        return None


def fillings(part: str) -> Iterable[str]:
    if part == RULE:
        return [*RULES, *map(str, Ability)]
    if faces := _FACES.fullmatch(part):
        return map(str, range(int(faces[1]), int(faces[2]) + 1))
    return map(str, TERM_SLOTS[part]) if part in TERM_SLOTS else [part]


def pattern_of(key: str) -> Pattern | None:
    """None for a key that only a later release knows."""
    section = key.partition(".")[0] + "."
    return next((each for each in PATTERNS if each.key.startswith(section) and each.path_of(key)), None)


def passage_key(rule: str) -> str:
    return f"passages.{rule}"


def is_passage(key: str) -> bool:
    return key.startswith("passages.")


def stored_key(key: str) -> str:
    """Of a key in which a thing's name is still spelt as it was typed."""
    return fold(key) if key.partition(".")[0] in OF_THINGS else key


def spelt_key(key: str, spellings: Mapping[str, str]) -> str:
    row, _dot, column = key.rpartition(".")
    return f"{row.partition('.')[0]}.{spellings[row]}.{column}" if row in spellings else key


_house_row = partial(Pattern, house=True, sparse=True)
_FURTHER = "injury.{1..6}.table.{1..6}"
_RARITY = N_("How rare it is: common, d3-1, or from 2+ to 6+.")

SECTIONS = {
    "founding": N_("A new warband"),
    "xp": N_("Experience points"),
    "injury": N_("The injury table"),
    "luck": N_("Luck awards"),
    "loot": N_("Loot after a battle"),
    "caps": N_("The best characteristics allowed"),
    "skills": N_("The skill tables"),
    "generator": N_("The generator's tables"),
    "scenarios": N_("The scenario table"),
    "prices": N_("Prices of guns and sailors"),
    "gear": N_("The fate of gear"),
    "items": N_("Items, by name"),
    "modifications": N_("Ship modifications, by name"),
    "ships": N_("Ships, by class"),
    "points": N_("League points"),
    "rating": N_("A warband's rating"),
    "underdog": N_("The underdog's bonus"),
    "tallies": N_("Tallies, by name"),
    "hire": N_("House prices for hiring"),
    "floors": N_("The worst characteristics allowed"),
    "nations": N_("House nations"),
    "abilities": N_("House abilities and bans"),
    "passages": N_("Passages of the supplement"),
}

RESCORING = ("points", "rating")
"""The sections that the standings read as they are today, for all games."""
OF_THINGS = ("items", "modifications", "ships")
"""The sections whose keys hold a thing's name, folded. The campaign keeps its spelling apart."""

PATTERNS = (
    Pattern("founding.gold", N_("A warband's gold before any costs.")),
    Pattern("founding.luck", N_("The Luck that a warband starts with.")),
    Pattern("founding.price.{rank}", N_("A founding officer's price, where it differs from his rank's.")),
    Pattern("xp.skilled", N_("The XP that a Skilled officer starts with.")),
    Pattern("xp.thresholds", N_("The XP totals that earn an advance, in ascending order."), "ascending", 1),
    Pattern("injury.2.misses", N_("Games missed for a serious wound."), high=1_000),
    Pattern(
        "injury.{3..6}.outcome",
        N_("What this result means: recovered, wounded or serious; or death, capture, lasting or table."),
        Fate,
    ),
    Pattern("injury.{3..6}.misses", N_("Games missed for this result."), high=1_000),
    _house_row("injury.{1..2}.outcome", N_("The club's own meaning for this result."), Fate),
    _house_row("injury.1.misses", N_("Games missed for a 1 that does not kill."), high=1_000),
    _house_row("injury.{1..6}.lasting", N_("The lasting injury that this result leaves."), "name"),
    _house_row("injury.{1..6}.lowers", N_("What this result's lasting injury makes worse."), Characteristic),
    _house_row(f"{_FURTHER}.outcome", N_("What a further table's row means: by result and face."), Fate),
    _house_row(f"{_FURTHER}.misses", N_("Games missed for a further table's row."), high=1_000),
    _house_row(f"{_FURTHER}.lasting", N_("The lasting injury that a further table's row leaves."), "name"),
    _house_row(f"{_FURTHER}.lowers", N_("What a further table's row makes worse."), Characteristic),
    Pattern("luck.prisoner", N_("The captor's Luck for freeing a prisoner.")),
    Pattern("luck.ransom", N_("The captor's Luck for a ransom.")),
    Pattern("luck.swap", N_("The captor's Luck for a swapped prisoner.")),
    Pattern("luck.ship", N_("The captor's Luck for freeing a ship.")),
    Pattern("luck.cap", N_("The most Luck that a warband can hold.")),
    Pattern("loot.before_injuries", N_("Whether loot comes before the injury rolls: yes or no."), "flag"),
    Pattern("caps.fight", N_("The highest Fight."), low=1, high=100),
    Pattern("caps.shooting", N_("The best Shooting; 2 stands for 2+."), low=1, high=6),
    Pattern("caps.reaction", N_("The best Reaction; 2 stands for 2+."), low=1, high=6),
    Pattern("skills.{list}.{1..6}", N_("The skill's name, by list and face."), "name"),
    Pattern("generator.rank.{1..6}", N_("A candidate's rank, by the first die's face."), Rank),
    Pattern("generator.combat.{1..6}", N_("The combat skill list, by face."), SkillList),
    Pattern("generator.ship.{1..6}", N_("The ship skill list, by face."), SkillList),
    Pattern("generator.candidates", N_("How many candidates appear in a turn."), low=1, high=100),
    Pattern("generator.skills.{rank}", N_("How many skills a recruit of this rank starts with."), high=100),
    Pattern("scenarios.{1..6}", N_("The scenario's name, by face."), "name"),
    Pattern("prices.gun", N_("The price of one gun.")),
    Pattern("prices.sailor", N_("The price of one sailor.")),
    Pattern("gear.gallows", N_("The gear of a Dodger who survives hanging: returned or kept."), GearFate),
    Pattern("items.{name}.price", N_("What the item costs.")),
    Pattern("items.{name}.resale", N_("What the item sells for.")),
    Pattern("items.{name}.rarity", _RARITY, "rarity"),
    Pattern("modifications.{name}.price", N_("What the modification costs.")),
    Pattern("modifications.{name}.rarity", _RARITY, "rarity"),
    Pattern("ships.{name}.price", N_("What the ship costs.")),
    Pattern("ships.{name}.guns", N_("The guns that come with the ship.")),
    Pattern("ships.{name}.most_guns", N_("The most guns that the ship can carry.")),
    Pattern("ships.{name}.rarity", _RARITY, "rarity"),
    Pattern("points.win", N_("League points for a win."), "points"),
    Pattern("points.draw", N_("League points for a draw."), "points"),
    Pattern("points.loss", N_("League points for a loss."), "points"),
    Pattern("points.bye", N_("League points for a published bye."), "points"),
    Pattern("rating.officer", N_("What each officer adds to the rating.")),
    Pattern("rating.xp", N_("What each point of an officer's XP adds.")),
    Pattern("rating.sailor", N_("What each sailor adds.")),
    Pattern("rating.ship", N_("What each ship adds.")),
    Pattern("rating.gun", N_("What each gun adds.")),
    Pattern(
        "underdog.gaps",
        N_("The gaps in rating that each earn a step of the bonus, in ascending order."),
        "ascending",
        1,
        house=True,
    ),
    Pattern("underdog.gold", N_("The underdog's gold for each step."), house=True),
    Pattern("underdog.luck", N_("The underdog's Luck for each step."), house=True),
    Pattern("underdog.xp", N_("The underdog's XP for each step."), house=True),
    Pattern(
        "underdog.text",
        N_("Anything else that the underdog gets for each step, in words."),
        "name",
        house=True,
    ),
    Pattern("tallies.{name}.of", N_("Whom the tally is kept for: warband or officer."), Counted),
    Pattern("tallies.{name}.column", N_("Whether it has a column in the standings: yes or no."), "flag"),
    Pattern("hire.price.{rank}", N_("The club's own price for hiring an officer of this rank."), house=True),
    Pattern("floors.fight", N_("The lowest Fight."), high=100, house=True),
    Pattern("floors.shooting", N_("The worst Shooting; 6 stands for 6+."), low=1, high=100, house=True),
    Pattern("floors.reaction", N_("The worst Reaction; 6 stands for 6+."), low=1, high=100, house=True),
    Pattern("nations.{name}.text", N_("A house nation: a line about it."), "text", house=True),
    Pattern(
        "nations.{name}.abilities",
        N_("The national abilities that a house nation may take."),
        Ability,
        house=True,
        many=True,
    ),
    Pattern("abilities.{name}.text", N_("A house ability: its reminder."), "text", house=True),
    Pattern(
        "abilities.{name}.nations", N_("The only nations that may take it."), Nation, house=True, many=True
    ),
    Pattern("abilities.{name}.captain", N_("Only a captain may take it: yes or no."), "flag", house=True),
    Pattern(
        "abilities.{name}.off",
        N_("When it is off: wounded, captive or absent."),
        Stoppage,
        house=True,
        many=True,
    ),
    Pattern("abilities.{name}.banned", N_("The ability is banned: yes or no."), "flag", house=True),
    Pattern(
        "passages.{rule}",
        N_("A rule's own words: by its number, or an ability's id."),
        "passage",
        sparse=True,
    ),
)
