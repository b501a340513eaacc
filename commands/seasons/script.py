"""The first entries of the next season: the book, the rulings, and an opening for each warband."""

import re
from collections.abc import Iterator
from typing import Any

from commands.engine.common_fields import Common
from commands.engine.orders import Order
from commands.seasons.company import Company
from commands.seasons.openings import opening_of
from ledger.model.campaign import RulingMade
from ledger.model.rulings import Ruling
from ledger.model.seasons import EarlierSeason
from ledger.streams import CAMPAIGN
from ledger.text.phrases import Phrase
from projections.book.keys import spelt_key
from projections.chronicle.finale import champions
from projections.record.seasons import carried_ids
from projections.replay.history import Moment


def first_entries(company: Company) -> Iterator[dict[str, Any]]:
    # A term that was struck out is in the book just long enough for its holders to come in.
    struck = dict.fromkeys(_struck_but_held(company), Phrase.NOT_IN_THE_BOOK.code)
    if book := company.moment.campaign.book | struck:
        spellings = company.moment.campaign.spellings
        yield {
            "do": "remember",
            "figures": [{spelt_key(key, spellings): value} for key, value in book.items()],
        }
    for ruling, reason in rulings_in_force(company.moment).items():
        reading = company.moment.campaign.reading(ruling)
        yield {"do": "ruling", "id": ruling.value, "reading": reading, "reason": reason}
    for warband in company.going:
        yield Order(opening_of(company, warband), Common(note=warband.note)).written()
    if struck:
        yield {"do": "remember", "forget": list(struck)}


def _struck_but_held(company: Company) -> list[str]:
    """The keys of the house nations and abilities that go on with a warband although the book lacks them."""
    keys = []
    for warband in company.going:
        held = (man.ability for man in opening_of(company, warband).officers)
        keys += [f"abilities.{ability}.text" for ability in held if ability and ability.house]
        keys += [f"nations.{warband.nation}.text"] if warband.nation.house else []
    return [key for key in keys if key not in company.moment.campaign.book]


def rulings_in_force(moment: Moment) -> dict[Ruling, str]:
    """Each with the reason that was given for it."""
    made = (event for event in moment.events(CAMPAIGN) if type(event.fact) is RulingMade)
    reasons: dict[Ruling, str] = {}
    for event in sorted(made, key=lambda event: event.stamp.number):
        assert isinstance(event.fact, RulingMade)
        reasons[event.fact.ruling] = event.fact.reason
    return {
        ruling: reasons.get(ruling, Phrase.AS_LAST_SEASON.code)
        for ruling in Ruling
        if ruling in reasons or moment.campaign.reading(ruling) != ruling.readings[0]
    }


def seasons_so_far(company: Company, name: str) -> tuple[EarlierSeason, ...]:
    """This one, called `name`, and those before it, each with the warbands that go on from it."""
    moment = company.moment
    going = {each.id: each.name for each in company.going}
    earlier = (
        EarlierSeason(
            season.name,
            season.checkpoint,
            {was: going[now] for was, now in carried_ids(moment, season).items() if now in going},
            season.champions,
        )
        for season in moment.campaign.follows
    )
    return EarlierSeason(name, str(moment.history.checkpoint()), going, champions(moment)), *earlier


def next_name(name: str, gap: str = " ") -> str:
    """After Tortuga comes Tortuga 2, and then Tortuga 3."""
    if numbered := re.fullmatch(r"(.*?[ -])([1-9][0-9]{0,3})", name):
        return f"{numbered[1]}{int(numbered[2]) + 1}"
    return f"{name}{gap}2"
