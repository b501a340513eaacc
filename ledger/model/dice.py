"""Dice as the ledger keeps them."""

from ledger.events import Fact, fact
from ledger.model.vocabulary import Term
from ledger.text.language import N_
from ledger.value import frozen_value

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
    FURTHER = "further", N_("further injury die"), 6, 1
    ESCAPE = "escape", N_("escape die"), 6, 1
    TREASURER = "treasurer", N_("Treasurer's die"), 6, 2
    JOINING = "joining", N_("joining die"), 6, 1
    ABILITY = "ability", N_("ability die"), 6, MOST_DICE
    CAPTURE = "capture", N_("capture die"), 6, 2, True
    RARITY = "rarity", N_("rarity die"), 6, 1
    STOCK = "stock", N_("stock die"), 3, 1

    RANK = "rank", N_("rank die"), 6, 1
    PATTERN = "pattern", N_("pattern die"), 6, 2
    PRIMARY = "primary", N_("primary list die"), 6, 1
    SECONDARY = "secondary", N_("secondary list die"), 6, 1
    RECRUITER = "recruiter", N_("Recruiter's die"), 6, MOST_DICE, True
    SKILLS = "skills", N_("starting skill die"), 6, MOST_DICE, True
    SECONDARY_SKILL = "secondary-skill", N_("secondary starting skill die"), 6, 1, True
    ADVANCE = "advance", N_("advance die"), 6, 2
    LIST = "list", N_("skill list die"), 6, 1
    SKILL = "skill", N_("skill die"), 6, 1

    SCENARIO = "scenario", N_("scenario die"), 6, 7
    MARINES = "marines", N_("Marine Commander's die"), 3, 6, True
    GRENADES = "grenades", N_("Pyrotechnician's die"), 3, 6, True
    RAPIER = "rapier", N_("superior rapier's die"), 3, MOST_DICE, True

    SAVE = "save", N_("Zealot's save"), 6, 1
    REPAIR = "repair", N_("repair die"), 6, 1
    PENETRATION = "penetration", N_("penetration die"), 6, 2
    DIRECTION = "direction", N_("scatter direction die"), 12, 1
    SHORT_SCATTER = "short-scatter", N_("short-range scatter die"), 3, 1
    LONG_SCATTER = "long-scatter", N_("long-range scatter die"), 6, 1
    OPENING = "opening", N_("opening wind die"), 6, 1
    CHECK = "check", N_("wind check die"), 6, 1
    WIND = "wind", N_("wind table die"), 6, MOST_DICE
    DELAY = "delay", N_("wind delay die"), 6, 1
    ROLL_OFF = "roll-off", N_("roll-off die"), 6, MOST_DICE


class Thrower(Term):
    TABLE = "table", N_("at the table")
    APP = "app", N_("by the program")
    PHONE = "phone", N_("on the player's own device")
    """A letter says that the program rolled it."""


class Unused(Term):
    """Why a recorded die, or another input, had no effect."""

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
    NO_RARITY = "no-rarity", N_("no rarity roll is needed")
    ROLL_STANDS = "roll-stands", N_("this turn's roll stands")
    GENERATED = "generated", N_("the generator has already settled whether he has an ability")
    KNOWN_SKILL = "known-skill", N_("he knows that skill already")
    AT_SEA = "at-sea", N_("the battle is at sea")
    BATTLE_ONLY = "battle-only", N_("the ability works only in battle")
    SHARE_TAKEN = "share-taken", N_("the Treasurer adds to a battle's loot only once")
    NOT_CONCERNED = "not-concerned", N_("that is not what this entry is about")
    NOTHING_BROKEN = "nothing-broken", N_("no rule was broken")
    NO_FIGURE = "no-figure", N_("the entry gives no figure that the book keeps")
    OF_THE_CHANGE = "of-the-change", N_("it belongs in the entry itself, and not in the change to it")
    FREE_WORK = "free-work", N_("the Carpenter does this free")
    FREE_GUNS = "free-guns", N_("a Naval Officer pays nothing for extra guns")
    NO_EXTRA_GUNS = "no-extra-guns", N_("no extra guns are ordered")
    SAME_PRICE = "same-price", N_("it makes no difference to the price")
    NO_PRISONER = "no-prisoner", N_("no prisoner is freed")
    NO_SHIP = "no-ship", N_("no ship is freed")
    OUTSIDER = "outsider", N_("the captor is not in the campaign")
    BY_THE_DICE = "by-the-dice", N_("the dice gave something else")
    SETTLED = "settled", N_("that was settled already")
    OTHER_ADVANCE = "other-advance", N_("the advance went another way")
    NO_ABILITY = "no-ability", N_("no ability is picked here")
    NOT_TALENTED = "not-talented", N_("he is not Talented")
    OTHER_RESULT = "other-result", N_("that was given for another result than the final one")
    ENDED_OTHERWISE = "ended-otherwise", N_("the injury ended otherwise")
    NO_LASTING = "no-lasting", N_("no lasting injury is named")
    NOT_AWAY = "not-away", N_("he has no games to miss for it")
    MISFIRE = "misfire", N_("the grenade misfired")


@frozen_value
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
