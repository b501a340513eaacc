"""Short campaigns that give each field and figure an occasion, and others in which a rule has no use for it.

Every move is also tried with each of its fields changed. Add one here when a test finds no occasion.
"""

from ledger.model.vocabulary import Ability
from tests.commands.scenes import capture, fight, hire, injury
from tests.support import do, found, man

SIX_LISTS = ["strength", "boatswain", "muskets", "gunner", "agility", "navigator"]
SIX_ABILITIES = ["talented", "surgeon", "diligent", "carpenter", "dodger", "inspiration"]
THEM = found("Them", "spanish", man("Foe"), man("Thug"), man("Brute"))
SLOOP = do("ship", warband="Us", name="Swift", model="sloop", price=100, guns=4)
EXTRA_GUN = {"extra_guns": 1, "gun_price": 5}
PIKE = {"name": "Pike", "distance": "0.5"}


def us(*others, ability=None, nation="english"):
    return found("Us", nation, man("Cap", ability=ability) if ability else man("Cap"), *others, gold=9000)


def answer(need, **fields):
    return lambda club: do("answer", question=club.owed(need)[-1].id, **fields)


def remember(**sections):
    return do("remember", figures=sections)


def advance(*faces, **more):
    return do("advance", officer="Cap", dice={"advance": list(faces)} | more.pop("dice", {}), **more)


OLD_HAND = man(
    "Piet",
    xp=30,
    ability="talented",
    extra="speed",
    earned_xp=9,
    advances=1,
    skills_by_advance=1,
    skills=[{"name": "Feint", "list": "melee", "number": 2}],
    gear=[{"name": "pistol"}],
    injuries=[{"name": "limp"}],
)
OPENING = do(
    "opening",
    warband="Salts",
    nation="dutch",
    gold=5,
    luck=1,
    officers=[man("Jan", captain=True), OLD_HAND],
    hold=[{"name": "rope"}],
    ships=[{"name": "Tern", "model": "brig"}],
)
GIFTED = do("candidate", warband="Us", rank="novice", primary="melee", secondary="speed")
GIFTED |= {"dice": {"pattern": [6, 1]}}
WOUND = {"outcome": "wounded", "misses": 1, "lasting": "limp", "lowers": "fight"}

SCENES = {
    "a Carpenter and a Naval Officer": [
        us(man("Chips", ability="carpenter"), ability="naval-officer"),
        THEM,
        SLOOP | {"extra_guns": 2, "rarity": "5+"},
        do("fit", warband="Us", modification="nets"),
        do("fit", warband="Us", modification="roomy hold", price=10),
        do("fit", warband="Us", modification="усил. корпус", price=10, work="ordinary"),
        do("fit", warband="Us", modification="nets", remove=True),
        SLOOP | {"warband": "Them", "name": "Tern", "rarity": "5+", "starting": True} | EXTRA_GUN,
        do("fit", warband="Them", modification="nets", price=10),
        do("guns", warband="Them", change=-1),
        do("guns", warband="Them", change=1, price=5),
        do("sailors", warband="Us", change=3, price=5),
        do("prize", warband="Us", from_="Them"),
        do("deal", warband="Us", other="Them", spare_ship=True, ship_luck=1),
        do("rename", warband="Us", ship="Swift", name="Slow"),
        do("scrap", warband="Us", ship="Slow", price=50),
    ],
    "a Merchant": [
        us(man("Mate"), ability="merchant", nation="dutch"),
        THEM,
        do("buy", warband="Us", item="spyglass", price=5, rarity="5+", count=3, officer="Cap"),
        do("buy", warband="Them", item="spyglass", price=5, rarity="d3-1", dice={"stock": 3}),
        do("buy", warband="Them", item="spyglass", price=5, rarity="d3-1"),
        do("give", warband="Us", item="spyglass", officer="Cap", to="Mate"),
        do("sell", warband="Us", item="spyglass", officer="Cap", price=2),
        do("lose", warband="Us", item="spyglass", officer="Cap"),
    ],
    "injuries": [
        us(man("Doc", ability="surgeon"), man("Eel", ability="dodger"), man("Tar"), man("Salt")),
        THEM,
        fight("Cap", "Eel", "Tar", "Salt", "Foe", "Thug", "Brute"),
        injury("Thug", 1),
        do("xp", officer="Thug", gain=1, if_alive=True),
        injury("Foe", 6, outcome="recovered"),
        injury("Brute", 2, misses=2, lasting="limp"),
        do("cure", officer="Brute", lasting="limp", games=1),
        injury("Eel", 2, surgeon=1, dodger=6),
        injury("Tar", 2, misses=1),
        answer("surgeon", dice={"surgeon": 6}),
        answer("outcome", outcome="recovered"),
        injury("Salt", 3, surgeon=1, outcome="wounded", misses=1),
    ],
    "prisoners": [
        us(man("Mate"), man("Eel", ability="dodger")),
        THEM,
        do("find", warband="Us", item="pistol", officer="Mate"),
        do("find", warband="Us", item="rope", officer="Mate"),
        do("find", warband="Us", item="rope", officer="Eel"),
        capture("Mate"),
        do("take", officer="Mate", item="pistol"),
        do("release", officer="Mate"),
        answer("luck", luck=1),
        answer("gear", gear="returned"),
        capture("Mate"),
        do("deal", warband="Them", other="Us", free=["Mate"], ransom=10, luck=0),
        capture("Mate"),
        capture("Thug", "Us"),
        do("deal", warband="Them", other="Us", free=["Mate", "Thug"], luck=0),
        capture("Mate"),
        do("release", officer="Mate", gear="kept", luck=1),
        SLOOP,
        do("prize", warband="Them", from_="Us"),
        do("deal", warband="Them", other="Us", ships=["Swift"]),
        answer("ship_luck", ship_luck=1),
        capture("Eel"),
        do("hang", officer="Eel", dice={"dodger": 6}),
        do("opening", warband="Salts", nation="dutch", gold=0, luck=0)
        | {"officers": [man("Jan", captain=True), man("Kees", captor="Strangers")]},
        do("release", officer="Kees"),
    ],
    "battles": [
        us(man("Mate")),
        THEM,
        capture("Mate"),
        fight(name="Gaol", prisoner="Mate", open=True),
        do("result", battle="Gaol", surrender=[{"by": "Us", "to": "Them"}]),
        fight(name="Gallows", condemned="Mate", rescued=True),
        fight(name="Reef", surrender=[{"by": "Us", "to": "Them"}]),
        capture("Mate"),
        fight(name="Cove", prisoner="Mate"),
        do("side", battle="Cove", out=["Thug"], benched=["Brute"], surrender=[{"by": "Us", "to": "Them"}]),
        injury("Thug", 6, outcome="recovered"),
        fight(name="Bar"),
        do("side", battle="Bar", draw=True, scenario="Ambush", terrain="land", prisoner="Mate"),
        fight(name="Noose"),
        do("side", battle="Noose", condemned="Mate"),
        do("surrender", battle="Noose", warband="Us", to="Them"),
        fight(name="Spit", open=True),
        do("result", battle="Spit", draw=True),
        do("battle", name="Fort", warbands=["Us"], solo=True),
    ],
    "at the table": [
        us(),
        THEM,
        do("find", warband="Us", item="superior-rapier", officer="Cap"),
        do("ruling", id="rapier-luck", reading="per-melee", reason="agreed"),
        fight(open=True, dice={"rapier": 3}),
        do("rapier", officer="Cap", spend=1, on="melee", dice={"rapier": 2}),
        do("grenade", battle="Reef", misfire=True, near=[PIKE]),
        do(
            "grenade",
            battle="Reef",
            range="short",
            near=[PIKE],
            direction="north",
            dice={"short-scatter": 1},
        ),
        do("melee", battle="Reef", totals=[6], against=6, enemies=4, sides=3),
        do("melee", battle="Reef", enemies=2, sides=4),
        do("melee", battle="Reef", totals=[8, 8], against=6, rapier="melee", fencer=True)
        | {"dice": {"penetration": [1, 2]}},
        do("repair", battle="Reef", carpenter=True, boatswain=True, dice={"repair": 3}),
        do("orders", battle="Reef", loaded=2, targets=[PIKE | {"range": "short"}]),
        do("soldiers", battle="Reef", number=5, odd="blade"),
        do("orders", battle="Reef", loaded=2, unloaded=1)
        | {
            "targets": [PIKE | {"range": "short"}, {"name": "Reed", "distance": "0.2", "range": "short"}],
            "intruders": [{"name": "Hale", "distance": "1", "objective": "3"}],
        },
        do("orders", battle="Reef", loaded=0, unloaded=1)
        | {"intruders": [{"name": name, "distance": far, "objective": "1"} for name, far in ("A2", "B3")]},
        do("luck", warband="Us", lose=1, reason="fled the field"),
    ],
    "recruits": [
        us(man("Wit", ability="talented", list="speed")),
        THEM,
        hire(dice={"joining": 3}),
        do("skill", officer="Finn", dice={"skills": 2}),
        do("skill", officer="Wit", dice={"secondary-skill": 2}, list="speed"),
        hire("Tom", "skilled") | {"warband": "Them", "dice": {"joining": 6}, "xp": 5},
        answer("options", options=SIX_ABILITIES, dice={"ability": 1}),
        answer("lists", lists=SIX_LISTS, dice={"list": 1}),
        do("dismiss", officer="Tom"),
        hire("Ned", options=SIX_ABILITIES, lists=SIX_LISTS, dice={"joining": 6, "ability": 1, "list": 1})
        | {"warband": "Them"},
        do("dismiss", officer="Ned"),
        do("candidate", warband="Them", rank="novice", primary="melee", secondary="speed")
        | {"dice": {"pattern": [6, 1], "rank": 1, "primary": 1, "secondary": 2}},
        do("recruit", warband="Them", candidate=1, name="Sam", options=SIX_ABILITIES, lists=SIX_LISTS)
        | {"dice": {"ability": 1, "list": 1}},
        do("dismiss", officer="Sam"),
        do("ruling", id="ability-reveal", reading="before-paying", reason="agreed"),
        do("candidate", warband="Them", rank="skilled", primary="gunner", secondary="speed")
        | {"options": SIX_ABILITIES, "dice": {"pattern": [6, 4], "ability": 2, "primary": 1}},
        do("recruit", warband="Them", candidate=2, name="Will", xp=5),
    ],
    "a Recruiter": [
        us(ability="recruiter", nation="french"),
        THEM,
        do("candidate", warband="Us", rank="novice", primary="melee", secondary="speed")
        | {"dice": {"pattern": 1, "recruiter": 6}},
        do("reroll", warband="Us", candidate=1, die="rank", rank="veteran"),
    ],
    "advances": [
        us(),
        THEM,
        *(
            each | {"override": "no XP is needed here"}
            for each in (
                advance(1, characteristic="fight"),
                advance(4, skill="Feint"),
                advance(4, option="secondary", dice={"skill": 2}),
                advance(4, option="other", lists=SIX_LISTS, dice={"list": 1}),
            )
        ),
        answer("skill", dice={"skill": 3}),
        *(do("scar", officer="Thug", lasting=each, lowers="shooting") for each in ("left eye", "right eye")),
        do("advance", officer="Thug", dice={"advance": 1}, override="no XP is needed here"),
        *(do("scar", officer="Foe", lasting=each, lowers=each) for each in ("fight", "shooting", "reaction")),
    ],
    "a choice among few abilities": [
        do("ruling", id="few-abilities", reading="choose", reason="agreed"),
        do("ruling", id="ability-reveal", reading="before-paying", reason="agreed"),
        remember(
            abilities={
                name.value: {"banned": True} for name in Ability if name not in ("dodger", "inspiration")
            }
        ),
        us(),
        hire(ability="dodger", dice={"joining": 6}),
        hire("Tom", dice={"joining": 6}),
        answer("ability", ability="inspiration"),
        do("dismiss", officer="Finn"),
        do("dismiss", officer="Tom"),
        GIFTED | {"ability": "dodger"},
        do("ruling", id="ability-reveal", reading="after-paying", reason="agreed"),
        GIFTED,
        do("recruit", warband="Us", candidate=2, name="Sam", ability="inspiration"),
    ],
    "openings": [
        us(),
        OPENING,
        do("flag", warband="Us", colour="black", emblem="skull"),
        do("opening", warband="Waifs", nation="dutch", gold=0, luck=0, heirs=["Ann", "Bo"])
        | {"officers": [man("Ann", xp=9), man("Bo", xp=9), man("Cy", xp=9, misses=1, away_for="ashore")]},
        do("find", warband="Us", item="pistol", officer="Cap"),
        do("opening", warband="Gulls", nation="dutch", gold=0, luck=0)
        | {
            "officers": [man("Dirk", captain=True), man("Kees", captor="Us")],
            "plunder": [{"prisoner": "Kees", "warband": "Gulls", "item": "pistol", "holder": "Cap"}],
            "owed": [
                {"warband": "Gulls", "procedure": "escape", "need": "escape", "subject": "o:1.1"}
                | {"state": {"officer": "o:1.1"}, "called": {"o:1.1": {"name": "Kees", "warband": "Gulls"}}}
            ],
        },
    ],
    "a book with house rules": [
        remember(
            injury={
                "1": {"outcome": "wounded", "misses": 3, "lasting": "limp", "lowers": "fight"},
                "3": {"outcome": "table", "table": {"1": WOUND}},
                "4": {"outcome": "capture"},
            },
            nations={"Danes": {"text": "They trade.", "abilities": ["treasurer"]}},
            abilities={"Lookout": {"text": "He sees far."}},
            tallies={"ports": {"of": "warband"}, "kills": {"of": "officer"}},
        ),
        us(man("Penny", ability="treasurer"), man("Eye", ability="Lookout"), nation="Danes"),
        THEM,
        found("Third", "french", man("Luc", "skilled", xp=5), man("Remy", "novice")),
        fight("Penny", "Foe", "Thug", "Brute") | {"warbands": ["Us", "Them", "Third"]},
        do("loot", warband="Us", gold=5, dice={"treasurer": [1, 2]}),
        injury("Foe", 1),
        do("injury", officer="Thug", dice={"injury": 3, "further": 1}),
        injury("Brute", 4, captor="Us"),
        injury("Penny", 4),
        answer("captor", captor="Them"),
        do("tally", name="ports", warband="Us", change=2),
        do("tally", name="kills", officer="Cap", change=2),
        do(
            "opening",
            warband="Salts",
            nation="dutch",
            gold=0,
            luck=0,
            tallies=[{"name": "ports", "count": 1}],
        )
        | {"officers": [man("Jan", captain=True, tallies=[{"name": "kills", "count": 1}])]},
        *(
            move
            for item in ("rapier", "superior-rapier")
            for move in (
                do("buy", warband="Us", item=item, dice={"stock": 3, "rarity": 6}),
                do("sell", warband="Us", item=item, price=3),
            )
        ),
    ],
    "the referee's desk": [
        us(),
        THEM,
        do("luck", warband="Us", spend=1, reason="a reroll"),
        do("luck", warband="Us", gain=1, reason="a good omen"),
        do("note", warband="Us", text="in port"),
        remember(points={"win": 3}),
        do("points", warband="Us", change=-0.5, reason="late"),
        do("publish", games=[{"warbands": ["Us", "Them"]}]),
        remember(prices={"gun": 5}),
        do("remember", figures={"prices.sailor": 5}, forget=["prices.gun"]),
        found("Twins", "dutch", man("Cap"), man("Mate")),
        do("xp", officer="Cap", gain=1, warband="Twins"),
    ],
}

LEAGUE_BOOK = {
    "passages.R34": ("Made up.", "Made up anew."),
    **{f"points.{result}": (1, 2) for result in ("win", "draw", "loss", "bye")},
    **{f"rating.{part}": (1, 2) for part in ("officer", "xp", "sailor", "ship", "gun")},
    **{f"underdog.{bonus}": (1, 2) for bonus in ("gold", "luck", "xp")},
    "underdog.gaps": ([1], [1, 2]),
    "underdog.text": ("a reroll", "a pistol"),
    "tallies.ports.of": ("warband", "officer"),
    "tallies.ports.column": (True, False),
    "nations.Danes.text": ("They trade.", "They raid."),
    "abilities.Lookout.text": ("He sees far.", "He sees in the dark."),
    "abilities.Lookout.off": (["absent"], ["captive"]),
}
"""Figures that views read: each as the league has it, and another value."""
LEAGUE = [
    do("remember", figures={key: usual for key, (usual, _other) in LEAGUE_BOOK.items()}),
    us(man("Eye", ability="Lookout"), nation="Danes"),
    found("Them", "spanish", man("Foe")),
    SLOOP,
    do("sailors", warband="Us", change=3, price=1),
    do("tally", name="ports", warband="Us", change=2),
    fight(winner="Us"),
    fight(name="Cove", draw=True),
    do("turn"),
    do("publish", games=[{"warbands": ["Them"]}]),
    do("turn"),
    do("points", warband="Us", change=-1, reason="late"),
    do("absent", officer="Eye", games=1),
]
