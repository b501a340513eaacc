"""Movers for tallies, penalties and players' names."""

from ledger.model.flags import default_flag
from projections.league.points import gives_points
from tools.generator.club import Club, Move, mover, stand_in


@mover("player", 0.1)
def player(club: Club) -> Move:
    return {"warband": club.warband().name, "name": club.random.choice(("Anna", "Пётр"))}


@stand_in("flag", of="player")
def flag(club: Club) -> Move:
    names, picked = list(club.world.campaign.warbands.values()), default_flag(club.entries)
    warband = names[club.entries % len(names)]
    return {"warband": warband, "colour": picked.colour.value, "emblem": picked.emblem.value}


@stand_in("points", of="publish")
def points(club: Club) -> Move | None:
    playing = [each.name for each in club.world.warbands() if not each.retired_in]
    if not (playing and gives_points(club.world.campaign.book)):
        return None
    change = (-1, -0.5, 1.5)[club.entries % 3]
    return {"warband": playing[club.entries % len(playing)], "change": change, "reason": "Неявка"}


@mover("tally", 0.4, after=("remember",))
def tally(club: Club) -> Move | None:
    if "tallies.абордажи.of" not in club.world.campaign.book:
        return None
    warband = club.warband()
    if club.chance(0.5):
        change = -1 if warband.tallies and club.chance(0.3) else 1
        return {"name": "Взятые порты", "warband": warband.name, "change": change}
    officer = club.pick(club.world.serving(warband.id))
    return (
        {"name": "абордажи", "officer": officer.name, "change": club.random.randint(1, 3)}
        if officer
        else None
    )
