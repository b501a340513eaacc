"""The example campaign: a league in its fourth turn. Its base figures and house rules are all made up."""

from pathlib import Path
from typing import Any

from keelbook.campaign import Campaign
from ledger.text.language import _

Script = list[dict[str, Any]]


def _do(verb: str, /, **fields: Any) -> dict[str, Any]:
    return {"do": verb, **{key.rstrip("_"): value for key, value in fields.items()}}


def _officer(name: str, rank: str, primary: str, secondary: str, **more: Any) -> dict[str, Any]:
    return {"name": name, "rank": rank, "primary": primary, "secondary": secondary, **more}


class Season:
    """The names are worded in the reader's language."""

    def __init__(self) -> None:
        self.gulls, self.lark, self.otters = _("Storm Gulls"), _("Crimson Lark"), _("Sea Otters")
        self.marsh, self.quill, self.tibbs = _("Edward Marsh"), _("Doctor Quill"), _("Tibbs")
        self.vicomte, self.gaspard, self.remy = _("Vicomte de Lisle"), _("Gaspard"), _("Little Rémy")
        self.veen, self.bram, self.noll = _("Van Veen"), _("Bram"), _("Noll Sykes")
        self.pistol, self.cutlass = _("Pistol"), _("Cutlass")
        self.ports = _("Ports held")

    def book(self) -> Script:
        figures = {
            "founding": {"gold": 380, "luck": 2},
            "xp": {"skilled": 9, "thresholds": [6, 11, 16, 22, 30]},
            "injury.2.misses": 1,
            "injury.3": {"outcome": "wounded", "misses": 1},
            **{f"injury.{result}.outcome": "recovered" for result in (4, 5, 6)},
            "luck": {"prisoner": 1, "ransom": 0, "ship": 1},
            "prices": {"gun": 8, "sailor": 3},
            "items": {self.pistol: {"price": 4}, self.cutlass: {"price": 2, "resale": 1}},
            "points": {"win": 3, "draw": 1},
            "rating": {"officer": 5, "xp": 1, "sailor": 1, "ship": 10},
            "underdog": {"gaps": [5, 25], "luck": 1},
            "tallies": {self.ports: {"of": "warband", "column": True}},
        }
        note = _("An example. Every figure in this book is made up; none is a rule.")
        return [_do("remember", figures=figures, note=note, date="2026-09-04")]

    def founding(self) -> Script:
        fencer = _("Fencer")
        crews = {
            (self.gulls, "english"): [
                _officer(
                    self.marsh, "veteran", "pistols", "navigator", captain=True, ability="naval-officer"
                ),
                _officer(self.quill, "skilled", "agility", "melee", ability="surgeon"),
                _officer(self.tibbs, "novice", "boatswain", "strength", ability="carpenter"),
            ],
            (self.lark, "french"): [
                _officer(
                    self.vicomte,
                    "veteran",
                    "melee",
                    "speed",
                    captain=True,
                    ability="aristocrat",
                    skills=[fencer],
                ),
                _officer(self.gaspard, "skilled", "gunner", "muskets", ability="dodger"),
                _officer(self.remy, "novice", "speed", "pistols", ability="recruiter"),
            ],
            (self.otters, "dutch"): [
                _officer(self.veen, "veteran", "navigator", "pistols", captain=True, ability="merchant"),
                _officer(self.bram, "skilled", "muskets", "gunner", ability="treasurer"),
            ],
        }
        note = _("An example: its prices, loot and awards are made up.")
        sloop = {"model": _("sloop"), "price": 70, "guns": 4, "starting": True}
        return [
            *(
                _do("found", warband=name, nation=nation, officers=crew, note=note)
                for (name, nation), crew in crews.items()
            ),
            _do("ship", warband=self.gulls, name=_("Petrel"), extra_guns=2, **sloop),
            _do("ship", warband=self.lark, name=_("Mirabelle"), **sloop),
            *(_do("sailors", warband=name, change=6) for name, _nation in crews),
            _do("post", officer=self.tibbs, post="boatswain"),
            _do("fit", warband=self.gulls, modification=_("boarding nets")),
            _do("buy", warband=self.gulls, item=self.pistol, count=2, officer=self.marsh),
            _do("buy", warband=self.gulls, item=self.cutlass, officer=self.tibbs),
            _do("buy", warband=self.gulls, item=self.cutlass, count=3),
            _do("buy", warband=self.lark, item="superior-rapier", officer=self.vicomte, dice={"rarity": 5}),
            _do("buy", warband=self.otters, item="rapier", officer=self.veen),
        ]

    def first_turn(self) -> Script:
        battle = _("Salt Key")
        return [
            _do(
                "battle",
                name=battle,
                warbands=[self.gulls, self.lark],
                terrain="sea",
                open=True,
                dice={"rapier": 2},
                date="2026-09-11",
            ),
            _do("wind", battle=battle, direction="s", strength=3, dice={"opening": 2}),
            _do("rapier", officer=self.vicomte, spend=1, on="penetration"),
            _do(
                "result",
                battle=battle,
                winner=self.lark,
                out=[self.marsh, self.tibbs],
                surrender={"by": self.gulls, "to": self.lark},
            ),
            _do("capture", officer=self.tibbs, captor=self.lark),
            _do(
                "injury",
                officer=self.marsh,
                dice={"injury": 1, "surgeon": 6},
                lasting=_("old shoulder wound"),
            ),
            _do("injury", officer=self.tibbs, dice={"injury": 5}),
            _do("deal", warband=self.lark, other=self.gulls, free=[self.tibbs], spare_ship=True),
            _do("loot", warband=self.lark, gold=45),
            _do("loot", warband=self.gulls, gold=15),
            _do("xp", officer=self.quill, gain=2),
            _do("advance", officer=self.quill, dice={"advance": [6, 2]}),
            _do("turn"),
        ]

    def second_turn(self) -> Script:
        return [
            _do(
                "battle",
                name=_("Widow's Reef"),
                warbands=[self.gulls, self.otters],
                terrain="land",
                draw=True,
                out=[self.veen],
                date="2026-09-18",
            ),
            _do("injury", officer=self.veen, dice={"injury": 1}),
            _do("loot", warband=self.otters, gold=20, dice={"treasurer": [3, 4]}),
            _do("loot", warband=self.gulls, gold=50),
            _do("give", warband=self.otters, item="rapier", to=self.bram),
            _do(
                "hire",
                warband=self.gulls,
                **_officer(self.noll, "novice", "muskets", "speed"),
                dice={"joining": 2},
            ),
            _do(
                "candidate",
                warband=self.lark,
                rank="novice",
                primary="gunner",
                secondary="melee",
                dice={"pattern": 4},
            ),
            _do(
                "reroll",
                warband=self.lark,
                candidate=1,
                die="pattern",
                primary="strength",
                secondary="melee",
                dice={"recruiter": 2, "pattern": 1},
            ),
            _do("recruit", warband=self.lark, candidate=1, name=_("Big Bastien")),
            _do("turn"),
        ]

    def third_turn(self, first: int) -> Script:
        """`first` is the number of its first entry."""
        referee = _("Referee")
        return [
            _do(
                "battle",
                name=_("Gallows Point"),
                warbands=[self.gulls, self.lark, self.otters],
                terrain="land",
                winner=self.gulls,
                out=[self.vicomte, self.gaspard],
                date="2026-09-25",
            ),
            _do("capture", officer=self.vicomte, captor=self.gulls),
            _do("injury", officer=self.vicomte, dice={"injury": 4}),
            _do("injury", officer=self.gaspard, dice={"injury": 1, "dodger": 5}),
            _do("luck", warband=self.lark, lose=1, reason=_("fled the field")),
            _do("luck", warband=self.lark, spend=1, reason=_("a reroll")),
            _do("loot", warband=self.gulls, gold=80),
            _do(
                "correct",
                entry=first + 6,
                with_=[_do("loot", warband=self.gulls, gold=60)],
                reason=_("misread the dice"),
                by=referee,
            ),
            _do(
                "dispute",
                entry=first + 5,
                claim=_("An Aristocrat should pay double for a reroll."),
                by=self.gulls,
            ),
            _do(
                "settle",
                dispute=first + 8,
                verdict=_("Spending is not losing. The entry stands."),
                by=referee,
            ),
            _do("xp", officer=self.tibbs, gain=2),
            _do("tally", name=self.ports, warband=self.gulls, reason=_("took the harbour")),
            _do("pay", warband=self.otters, to=self.gulls, gold=10, reason=_("a lost wager")),
            _do("turn"),
        ]

    def fourth_turn(self) -> Script:
        """The club votes for house rules. One published game is still to be played."""
        lookout, day = _("Lookout"), "2026-10-02"
        rules = {
            "hire.price.novice": 25,
            "floors.fight": 1,
            "injury.3": {"outcome": "lasting", "lasting": _("lost eye"), "lowers": "shooting"},
            "abilities": {
                lookout: {"text": _("Rerolls one wind die a game."), "off": ["wounded", "captive"]},
                "pyrotechnician": {"banned": True},
            },
        }
        players = {self.gulls: _("Anna"), self.lark: _("Boris"), self.otters: _("Vera")}
        games = [{"warbands": [self.gulls, self.otters]}, {"warbands": [self.lark]}]
        return [
            _do("remember", figures=rules, note=_("An example: these house rules are made up."), date=day),
            *(_do("player", warband=warband, name=name, date=day) for warband, name in players.items()),
            _do("publish", games=games, date=day),
            _do(
                "hire",
                warband=self.otters,
                **_officer(_("Young Joris"), "novice", "agility", "navigator"),
                dice={"joining": 6, "ability": 1},
                options=[lookout, "surgeon", "dodger", "carpenter", "diligent", "talented"],
                date=day,
            ),
            _do(
                "battle",
                name=_("Fort San Telmo"),
                warbands=[self.lark],
                solo=True,
                terrain="land",
                winner=self.lark,
                out=[self.remy],
                date=day,
            ),
            _do("injury", officer=self.remy, dice={"injury": 3}),
            _do("loot", warband=self.lark, gold=30),
            _do("tally", name=self.ports, warband=self.lark, reason=_("took the harbour")),
        ]


def demo_commands() -> Script:
    season = Season()
    script = [*season.book(), *season.founding(), *season.first_turn(), *season.second_turn()]
    return [*script, *season.third_turn(len(script) + 1), *season.fourth_turn()]


def create_demo(path: Path) -> Campaign:
    return Campaign.create(path, demo_commands(), name=_("Tortuga"))
