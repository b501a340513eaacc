"""The campaign's own stream: its name, the turn, the list of warbands, the rulings and the club's book."""

from typing import Any

from attrs import Factory, evolve

from ledger.events import Event, Fact, fact
from ledger.model.rulings import Ruling
from ledger.model.seasons import EarlierSeason
from ledger.model.vocabulary import FIRST_ABILITIES, HOUSE_SECTIONS, Ability, Nation, OpenTerm
from ledger.references import WarbandId
from ledger.value import frozen_value


@frozen_value
class Campaign:
    id: str
    readings: dict[Ruling, str]
    turn: int = 1
    warbands: dict[str, str] = Factory(dict)
    """Names by id, in the order founded."""
    joined_in: dict[str, int] = Factory(dict)
    """The turn in which each was founded."""
    pairings: dict[int, tuple[tuple[str, ...], ...]] = Factory(dict)
    """By turn, the sides of the games that were published last."""
    ruled_in: dict[Ruling, int] = Factory(dict)
    book: dict[str, Any] = Factory(dict)
    abilities: tuple[Ability, ...] = FIRST_ABILITIES
    """Those that it was opened with. Rules ask `ability_pool`."""
    name: str | None = None
    follows: tuple[EarlierSeason, ...] = ()
    """The seasons before it, the latest first."""
    house_terms: tuple[OpenTerm, ...] = ()
    """Every nation and ability that the book has ever added. One that it has dropped may still be held."""
    spellings: dict[str, str] = Factory(dict)
    """The names of the book's items, modifications and ships, by what their keys begin with."""

    def reading(self, ruling: Ruling) -> str:
        return self.readings.get(ruling, ruling.readings[0])


def ability_pool(campaign: Campaign) -> tuple[Ability, ...]:
    """The abilities that can be had in this campaign. No decision goes through `Ability` itself."""
    if not (book := campaign.book):
        return campaign.abilities
    own = (a for a in campaign.house_terms if isinstance(a, Ability) and f"abilities.{a}.text" in book)
    return tuple(each for each in (*campaign.abilities, *own) if not is_banned(campaign, each))


def is_banned(campaign: Campaign, ability: Ability) -> bool:
    return bool(campaign.book.get(f"abilities.{ability}.banned"))


def nation_pool(campaign: Campaign) -> tuple[Nation, ...]:
    """The nations under which a warband can be founded."""
    own = (n for n in campaign.house_terms if isinstance(n, Nation) and f"nations.{n}.text" in campaign.book)
    return (*Nation, *own)


@fact("campaign.opened/1")
class CampaignOpened(Fact):
    format: int
    id: str
    readings: dict[Ruling, str]
    abilities: tuple[Ability, ...] = FIRST_ABILITIES
    name: str | None = None
    follows: tuple[EarlierSeason, ...] = ()

    def evolve(self, campaign: None, event: Event) -> Campaign:
        return Campaign(
            self.id, self.readings, abilities=self.abilities, name=self.name, follows=self.follows
        )


@fact("campaign.named/1")
class CampaignNamed(Fact):
    name: str

    def evolve(self, campaign: Campaign, event: Event) -> Campaign:
        return evolve(campaign, name=self.name)


@fact("warband.listed/1")
class WarbandListed(Fact):
    """Lets a reader find a warband by name without replaying the others."""

    warband: WarbandId
    name: str

    def evolve(self, campaign: Campaign, event: Event) -> Campaign:
        return evolve(
            campaign,
            warbands=campaign.warbands | {self.warband: self.name},
            joined_in={self.warband: campaign.turn} | campaign.joined_in,
        )


@fact("turn.ended/1")
class TurnEnded(Fact):
    turn: int

    def evolve(self, campaign: Campaign, event: Event) -> Campaign:
        return evolve(campaign, turn=self.turn + 1)


@fact("figure.recorded/1")
class FigureRecorded(Fact):
    """A figure of the base rulebook, for entries from here on. A `value` of None forgets it."""

    key: str
    value: Any
    spelt: str | None = None
    """The name in the key as it was typed, if the key has it otherwise."""

    @property
    def spellings(self) -> dict[str, str]:
        return {self.key.rpartition(".")[0]: self.spelt} if self.spelt else {}

    def evolve(self, campaign: Campaign, event: Event) -> Campaign:
        section, _dot, rest = self.key.partition(".")
        if section in HOUSE_SECTIONS and rest.endswith(".text") and self.value is not None:
            term = HOUSE_SECTIONS[section].of_the_house(rest.removesuffix(".text"))
            if not any(term is each for each in campaign.house_terms):
                campaign = evolve(campaign, house_terms=(*campaign.house_terms, term))
        book = campaign.book | {self.key: self.value}
        if self.value is None:
            del book[self.key]
        return evolve(campaign, book=book, spellings=campaign.spellings | self.spellings)


@fact("ruling.made/1")
class RulingMade(Fact):
    ruling: Ruling
    reading: str
    reason: str

    def evolve(self, campaign: Campaign, event: Event) -> Campaign:
        # A ruling "since" an entry stands early in the story, yet overrules those that were made before it.
        if event.stamp.number < campaign.ruled_in.get(self.ruling, 0):
            return campaign
        return evolve(
            campaign,
            readings=campaign.readings | {self.ruling: self.reading},
            ruled_in=campaign.ruled_in | {self.ruling: event.stamp.number},
        )


@fact("ruling.applied/1")
class RulingApplied(Fact):
    """The entry's outcome rested on this reading. It lies on the stream of the entry's subject."""

    ruling: Ruling
    reading: str
