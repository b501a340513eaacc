"""Movers for rulings, disputes and the campaign's name."""

from ledger.model.rulings import Ruling
from tools.generator.club import Club, Move, mover


@mover("ruling", 0.3)
def ruling(club: Club) -> Move:
    switch = club.random.choice(list(Ruling))
    others = [reading for reading in switch.readings if reading != club.world.campaign.reading(switch)]
    return {"id": switch.value, "reading": club.random.choice(others), "reason": "agreed by the club"}


@mover("dispute", 0.1)
def dispute(club: Club) -> Move:
    return {"entry": club.random.randint(1, club.entries), "claim": "the die was cocked"}


@mover("settle", 0.2)
def settle(club: Club) -> Move | None:
    quarrel = club.pick(each for each in club.world.disputes() if each.verdict is None)
    return {"dispute": quarrel.raised_in, "verdict": "the entry stands"} if quarrel else None


@mover("title", 0.05)
def title(club: Club) -> Move:
    return {"name": f"Season {club.random.randint(1, 99)}"}


@mover("request", 0.05)
def request(club: Club) -> Move:
    name = club.warband().name
    late = {"do": "loot", "warband": name, "gold": club.random.randint(1, 9), "key": f"late {club.entries}"}
    return {"warband": name, "commands": [late]}


@mover("decline", 0.2, after=("request",))
def decline(club: Club) -> Move | None:
    entry = club.pick(each for warband in club.world.warbands() for each in warband.requests)
    return {"entry": entry, "reason": "it is recorded already"} if entry else None
