"""Slips that go by names: {"Mate/part": "out"}. They are sent as the pages send them."""

from commands.slip.joining import SecondHalf, changes
from commands.slip.writing import SlipWriter
from ledger.model.battle import Surrender
from tests.commands.merging.support import sheets
from tests.support import do, found, man

BOOK = {f"injury.{result}.outcome": "recovered" for result in (4, 5, 6)}
BOOK |= {"injury.2.misses": 2, "luck.cap": 4}
MUSTER = [
    found(
        "Us",
        "french",
        man("Cap", ability="aristocrat"),
        man("Doc", ability="surgeon"),
        man("Eel", ability="dodger"),
        man("Mate"),
        man("Lost"),
    ),
    found("Them", "dutch", man("Foe"), man("Purser", ability="treasurer"), man("Thug"), man("Gone")),
    found("Others", "english", man("Tar")),
    do("remember", figures=BOOK),
    do("capture", officer="Lost", captor="Them"),
    do("capture", officer="Gone", captor="Us"),
    *(do("sailors", warband=side, change=9, price=0) for side in ("Us", "Them")),
    do("ship", warband="Us", name="St. Anne", model="sloop", price=0, guns=2),
    do("ship", warband="Them", name="Tern", model="sloop", price=0, guns=2),
]


class Table:
    """The battle Reef in one campaign."""

    def __init__(self, campaign, sides=("Us", "Them")):
        self.campaign, self.sides = campaign, [campaign.sheet(name) for name in sides]
        self.ids = {side.warband: side.id for side in self.sides}
        self.ids |= {each.name: each.id for side in self.sides for each in side.officers}

    def slip(self, named):
        return {self._cell(name): self._values(value) for name, value in named.items()}

    def _cell(self, name):
        *subject, key = name.split("/")
        subject = [self.ids.get(part, part) for part in subject]
        return (*(sorted(subject) if key == "surrender" else subject), key)

    def _values(self, value):
        if isinstance(value, Surrender):
            return (Surrender(self.ids[value.by], self.ids[value.to], value.compensated),)
        return tuple(self.ids.get(each, each) for each in (value if isinstance(value, tuple) else [value]))

    def account(self, shown_at=None):
        return self.campaign.account(self.campaign.battles()[0].id, shown_at)

    def whole(self, named, player=None):
        written = SlipWriter(self.sides, "Reef").whole(self.slip(named))
        self.campaign.apply([each.command for each in written], player=player)

    def half(self, named, player=None):
        """From a blank form. It gives the differences, and lets the record stand."""
        half = SecondHalf(self.account(), changes({}, self.slip(named)), self.campaign.owed())
        self.campaign.apply([each.command for each in half.written], player=player)
        return half.differences

    def state(self, at=None):
        battle = self.account().battle
        course = battle.scenario, battle.terrain, battle.stake, set(battle.winners), battle.draw, battle.turn
        # A side that is named after it has won by a surrender gets no figure for that.
        figures = [line.text for line in self.campaign.battles()[0].figures if line.kind != "won"]
        return sheets(self.campaign, at), course, sorted(figures)
