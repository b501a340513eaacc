"""What the club's book says of nations and abilities: who may take which, what it does and when it is off."""

from collections.abc import Iterable, Mapping
from typing import Any

from attrs import field, frozen

from ledger.model.campaign import Campaign, ability_pool, is_banned, nation_pool
from ledger.model.dice import Unused
from ledger.model.officer import Officer
from ledger.model.vocabulary import Ability, Nation, OpenTerm, Stoppage
from ledger.text.language import _
from ledger.text.phrases import Phrase, worded
from ledger.value import NOT_IN_JSON
from projections.replay.world import Reader
from projections.rulebook.abilities import ABILITIES, REMINDERS

Figures = Mapping[str, Any]


def nations_of(book: Figures, ability: Ability) -> list[Nation]:
    """Those that alone may take it. There are none if it is open to all."""
    if ability.house:
        return [Nation.stored(name) for name in book.get(f"abilities.{ability}.nations", ())]
    return list(filter(None, [ABILITIES[ability].nation]))


def belongs_to(book: Figures, ability: Ability, nation: Nation) -> bool:
    """A house nation may also be lent national abilities of the supplement."""
    nations = nations_of(book, ability)
    return not nations or nation in nations or ability in book.get(f"nations.{nation}.abilities", ())


def captains_only(book: Figures, ability: Ability) -> bool:
    return bool(book.get(f"abilities.{ability}.captain")) if ability.house else ABILITIES[ability].captain


def open_to(book: Figures, pool: Iterable[Ability], nation: Nation, *, captain: bool) -> list[Ability]:
    return [
        ability
        for ability in pool
        if belongs_to(book, ability, nation) and (captain or not captains_only(book, ability))
    ]


def open_to_joiner(reader: Reader, warband: str) -> list[Ability]:
    """A captive holder still blocks his ability. A dead or dismissed one does not."""
    held = {officer.ability for officer in reader.serving(warband)}
    campaign = reader.campaign
    legal = open_to(campaign.book, ability_pool(campaign), reader.warband(warband).nation, captain=False)
    return [ability for ability in legal if ability not in held]


def stoppages(book: Figures, ability: Ability) -> list[Stoppage]:
    return [Stoppage(each) for each in book.get(f"abilities.{ability}.off", ())]


def reminder_of(book: Figures, ability: Ability) -> str:
    if not ability.house:
        return _(REMINDERS[ability])
    return worded(str(book.get(f"abilities.{ability}.text") or Phrase.NOT_IN_THE_BOOK.code))


def house_hindrance(book: Figures, holder: Officer, fights: bool) -> Unused | None:
    """Why his house ability is off. A man who sits a game out counts as absent."""
    if fights or not holder.ability or not holder.ability.house:
        return None
    stops = stoppages(book, holder.ability)
    if holder.captor and Stoppage.CAPTIVE in stops:
        return Unused.HOLDER_CAPTIVE
    if holder.misses and Stoppage.WOUNDED in stops:
        return Unused.HOLDER_MISSES
    absent = holder.away or not (holder.captor or holder.misses)
    return Unused.HOLDER_AWAY if absent and Stoppage.ABSENT in stops else None


@frozen
class HouseNation:
    id: Nation
    text: str
    abilities: tuple[Ability, ...]
    """The supplement's national abilities that it may take."""


@frozen
class HouseAbility:
    id: Ability
    text: str
    nations: tuple[Nation, ...]
    """None are listed if it is open to all."""
    captain: bool
    off: tuple[Stoppage, ...]


@frozen
class HouseTerms:
    nations: tuple[HouseNation, ...]
    abilities: tuple[HouseAbility, ...]
    banned: tuple[Ability, ...]
    ever_added: tuple[OpenTerm, ...] = field(metadata=NOT_IN_JSON)
    """With those that were struck out since, which old entries and sheets still name."""


def house_terms_of(campaign: Campaign) -> HouseTerms:
    book = campaign.book
    own = [a for a in campaign.house_terms if isinstance(a, Ability) and f"abilities.{a}.text" in book]
    return HouseTerms(
        tuple(
            HouseNation(
                each,
                worded(book[f"nations.{each}.text"]),
                tuple(map(Ability, book.get(f"nations.{each}.abilities", ()))),
            )
            for each in nation_pool(campaign)
            if each.house
        ),
        tuple(
            HouseAbility(
                each,
                reminder_of(book, each),
                tuple(nations_of(book, each)),
                captains_only(book, each),
                tuple(stoppages(book, each)),
            )
            for each in own
        ),
        tuple(each for each in (*Ability, *own) if is_banned(campaign, each)),
        campaign.house_terms,
    )
