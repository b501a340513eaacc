"""What the table helpers worked out. Each result is one fact on its battle's stream."""

from typing import Any

from attrs import evolve

from ledger.events import Event, Fact, fact
from ledger.model.officer import Profile
from ledger.model.vocabulary import Term
from ledger.text.language import N_
from ledger.value import frozen_value


class Range(Term):
    SHORT = "short", N_("short range")
    LONG = "long", N_("long range")


class RapierPenalty(Term):
    MELEE = "melee", N_("melee")
    PENETRATION = "penetration", N_("penetration")


class Bout(Term):
    WON = "won", N_("He wins the melee.")
    LOST = "lost", N_("He loses the melee.")
    TIED = "tied", N_("The melee is tied; your book says what follows.")
    TIE_WON = (
        "tie-won",
        N_("A Desperate Fighter wins a tie, but may only roll penetration with the weapon in hand."),
    )
    TIE_LOST = "tie-lost", N_("He loses the tie to a Desperate Fighter.")
    BOTH_STRIKE = "both-strike", N_("Two Desperate Fighters tie, so each rolls penetration once (A27).")


class Compass(Term):
    """Clockwise, by where the wind blows from."""

    N = "n", N_("north")
    NE = "ne", N_("north-east")
    E = "e", N_("east")
    SE = "se", N_("south-east")
    S = "s", N_("south")
    SW = "sw", N_("south-west")
    W = "w", N_("west")
    NW = "nw", N_("north-west")


class Arm(Term):
    MUSKET = "musket", N_("musket")
    BLADE = "blade", N_("blade")


class Way(Term):
    WALK = "walk", N_("walk")
    CLIMB = "climb", N_("climb")
    JUMP = "jump", N_("jump")


@frozen_value
class Scatter:
    direction: str | None
    """As the players named it, unless it was rolled as an `hour`."""
    hour: int | None
    inches: int
    caught: tuple[str, ...]
    clear: tuple[str, ...]


@fact("grenade.missed/1")
class GrenadeMissed(Fact):
    scatter: Scatter | None
    """None for a misfire."""


@fact("melee.fought/1")
class MeleeFought(Fact):
    surrounded: bool
    rapier: RapierPenalty | None
    totals: tuple[int, ...]
    """After the supplement's penalties."""
    against: int | None
    outcome: Bout | None
    penetration: tuple[int, ...]
    swept: bool
    """Sweeping Blow cost him the second penetration roll."""


@fact("save.tried/1")
class SaveTried(Fact):
    face: int
    saved: bool


@fact("repair.tried/1")
class RepairTried(Fact):
    face: int
    bonus: int
    result: int


@frozen_value
class Wind:
    direction: Compass
    strength: int
    next_check: int
    turning_penalty: int
    """Degrees off every ship's maximum turn."""


@fact("wind.rolled/1")
class WindRolled(Fact):
    turn: int | None
    """The turn of the check; None for the opening roll."""
    table: tuple[int, ...]
    cancelled: bool
    wind: Wind

    def evolve(self, battle: Any, event: Event) -> Any:
        return evolve(battle, wind=self.wind)


@frozen_value
class Share:
    """The soldiers whom one player places, the odd one aside."""

    player: int
    muskets: int
    blades: int


@fact("soldiers.mustered/1")
class SoldiersMustered(Fact):
    number: int
    profile: Profile
    muskets: int
    blades: int
    shares: tuple[Share, ...]
    odd_placer: int | None
    odd_arm: Arm | None


@frozen_value
class Volley:
    target: str
    shots: int
    range: Range
    cover: int | None
    prone: bool


@frozen_value
class Charge:
    target: str
    way: Way


@fact("soldiers.ordered/1")
class SoldiersOrdered(Fact):
    volley: Volley | None
    reloading: int
    left_unloaded: int
    charge: Charge | None
