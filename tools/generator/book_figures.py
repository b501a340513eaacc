"""The mover for the club's book. Its figures are made up, and only a ban can refuse a move.

The club's own terms have Russian names, so that a campaign can be read for Latin letters.
"""

from tools.generator.club import Club, Move, mover

NUMBERS = {
    "founding.luck": (1, 4),
    "xp.skilled": (8, 14),
    "injury.2.misses": (1, 2),
    "luck.prisoner": (0, 2),
    "luck.ship": (1, 3),
    "prices.sailor": (2, 6),
    "items.st. elmo's lantern.price": (1, 9),
    "hire.price.novice": (15, 25),
    "items.rapier.price": (5, 9),
    "floors.fight": (1, 2),
}
LEAGUE = {
    "points": {"win": 3, "draw": 1},
    "rating": {"officer": 5, "xp": 1},
    "tallies": {"абордажи": {"of": "officer"}, "взятые порты": {"of": "warband", "column": True}},
    "abilities": {"Юнга": {"text": "Fetches powder.", "off": ["captive"]}},
    "nations": {"Португальцы": {"text": "Traders from Goa.", "abilities": ["merchant"]}},
}
BANS = ("abilities.recruiter.banned", "abilities.surgeon.banned", "abilities.юнга.banned")
INJURY_ROWS = {
    "3": {"outcome": "capture"},
    "4": {"outcome": "table", "table": {"1": {"outcome": "lasting", "lasting": "Limp", "lowers": "fight"}}},
}


@mover("remember", 0.5)
def remember(club: Club) -> Move:
    if "tallies.абордажи.of" not in club.world.campaign.book:
        return {"figures": LEAGUE}
    if "injury.4.table.1.outcome" not in club.world.campaign.book and club.chance(0.5):
        return {"figures": {"injury": INJURY_ROWS}}
    if club.chance(0.4):
        ban = club.random.choice(BANS)
        return {"forget": [ban]} if ban in club.world.campaign.book else {"figures": {ban: True}}
    key = club.random.choice(list(NUMBERS))
    if key in club.world.campaign.book and club.chance(0.5):
        return {"forget": [key]}
    return {"figures": {key: club.random.randint(*NUMBERS[key])}}
