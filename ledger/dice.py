"""Dice as the ledger keeps them."""

from attrs import frozen

from ledger.events import Fact, fact
from ledger.language import N_
from ledger.vocabulary import Term

MOST_DICE = 100
"""The longest run of rerolls that one purpose may have in one command."""


class Purpose(Term):
    """Why a die is thrown: its sides, how many one command can use, and whether it may be declined."""

    def __init__(self, value: str, english: str, sides: int, most: int, optional: bool = False) -> None:
        self.sides = sides
        self.most = most
        self.optional = optional

    INJURY = "injury", N_("injury die"), 6, 1
    SURGEON = "surgeon", N_("Surgeon's die"), 6, 1, True
    DODGER = "dodger", N_("Dodger's die"), 6, 2, True
    ESCAPE = "escape", N_("escape die"), 6, 1
    TREASURER = "treasurer", N_("Treasurer's die"), 6, 2
    JOINING = "joining", N_("joining die"), 6, 1
    ABILITY = "ability", N_("ability die"), 6, MOST_DICE


class Thrower(Term):
    TABLE = "table", N_("at the table")
    APP = "app", N_("by the program")


class Unused(Term):
    """Why a recorded die had no effect."""

    WAITING = "waiting", N_("it waits for an answer that comes first")
    NOT_NEEDED = "not-needed", N_("the rules did not call for it")
    DECLINED = "declined", N_("the roll was declined")
    NO_HOLDER = "no-holder", N_("the ability that allows it is missing")
    HOLDER_CAPTIVE = "holder-captive", N_("the ability's holder is a captive")
    HOLDER_MISSES = "holder-misses", N_("the ability's holder must miss the next game")
    HOLDER_OUT = "holder-out", N_("the ability's holder was put out of action")
    HOLDER_AWAY = "holder-away", N_("the ability's holder took no part in the battle")
    PATIENT_CAPTIVE = "patient-captive", N_("a captive cannot be treated")
    TOP_RESULT = "top-result", N_("the result is already the top of the table")
    NOT_GRAVE = "not-grave", N_("the result is neither death nor a serious wound")
    RECOVERED = "recovered", N_("he had already recovered")


@frozen
class Die:
    """A die that an open question holds on to. It is `spent` once a rule has read it."""

    purpose: Purpose
    face: int
    source: Thrower
    spent: bool


@fact("die.rolled/1")
class DieRolled(Fact):
    """The die's subject is the stream that it lies on."""

    purpose: Purpose
    face: int
    source: Thrower
    unused: Unused | None = None
    replaces: int | None = None
    """The face that stood here before a correction."""
    carried: bool = False
    """Thrown in an earlier entry, where it had to wait. It is not a new throw."""


@fact("roll.declined/1")
class RollDeclined(Fact):
    purpose: Purpose
