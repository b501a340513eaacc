"""Movers for names, notes, posts, absences, lasting injuries and departures."""

from ledger.model.officer import Officer
from ledger.model.vocabulary import Nation
from tools.generator.club import Club, Move, mover
from tools.generator.upkeep import FEWEST_SERVING, house_nation, recruit


def anyone(club: Club) -> Officer | None:
    return club.pick(club.world.serving(club.warband().id))


def about_someone(club: Club, **fields: object) -> Move | None:
    return {"officer": officer.name, **fields} if (officer := anyone(club)) else None


@mover("rename", 0.1)
def rename(club: Club) -> Move | None:
    return about_someone(club, name=club.name("Ёж", "Åsa"))


@mover("note", 0.1)
def note(club: Club) -> Move | None:
    return about_someone(club, text="afraid of gulls")


@mover("post", 0.1)
def post(club: Club) -> Move | None:
    return about_someone(club, post=club.random.choice(("boatswain", "cook")))


@mover("absent", 0.1)
def absent(club: Club) -> Move | None:
    return about_someone(club, games=1, reason="ashore")


@mover("scar", 0.2)
def scar(club: Club) -> Move | None:
    officer = anyone(club)
    return (
        {"officer": officer.name, "lasting": "limp", "lowers": "reaction"}
        if officer and not officer.injuries
        else None
    )


@mover("cure", 0.3)
def cure(club: Club) -> Move | None:
    officer = club.pick(man for man in club.world.serving(club.warband().id) if man.injuries)
    return {"officer": officer.name, "lasting": officer.injuries[0].name, "price": 3} if officer else None


@mover("dismiss", 0.1)
def dismiss(club: Club) -> Move | None:
    officer = anyone(club)
    spare = officer and club.can_lose(officer) and len(club.world.serving(officer.warband)) > FEWEST_SERVING
    return {"officer": officer.name} if officer and spare else None


@mover("retire", 0.02)
def retire(club: Club) -> Move | None:
    """Only once in a campaign. A new warband is then founded in its place."""
    warband = club.warband()
    first = not any(each.retired_in for each in club.world.warbands())
    return {"warband": warband.name} if first and warband.last_battle else None


@mover("opening", 0.01)
def opening(club: Club) -> Move | None:
    """Only once in a campaign, so that the club keeps its size."""
    if "opening" in club.played or len(club.world.campaign.warbands) > club.size + 1:
        return None
    officers = [recruit(club) | {"xp": club.random.randint(4, 30)} for _officer in range(FEWEST_SERVING)]
    officers[0] |= {"captain": "succeed" in club.played, "gear": [{"name": "pistol", "count": 2}]}
    if "succeed" not in club.played:  # Left to chance, a tie for the captaincy may never come.
        for officer in officers:
            officer["xp"] = officers[0]["xp"]
    officers[1] |= {"misses": 1, "injuries": [{"name": "limp", "lowers": "reaction"}]}
    return {
        "warband": club.name("Old Salts"),
        "nation": (house_nation(club) or Nation.DUTCH).value,
        "gold": 120,
        "luck": 2,
        "officers": officers,
    }
