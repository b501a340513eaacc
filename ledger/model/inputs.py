"""What a person gave that could not count: a field, or a figure of the book. An unused die is in `dice`."""

from ledger.events import Fact, fact
from ledger.model.dice import Purpose, Unused
from ledger.model.vocabulary import Fate, Term
from ledger.text.language import N_


class Input(Term):
    """The fields that can go unused, each under its key, in a player's words."""

    BATTLE = "battle", N_("the battle that was named")
    WARBAND = "warband", N_("the warband that was named")
    DECLINE = "decline", N_("declining the roll")
    REMEMBER = "remember", N_("the request to remember")
    OVERRIDE = "override", N_("the reason to record it anyway")

    PRICE = "price", N_("the price")
    GUN_PRICE = "gun_price", N_("the price of a gun")
    RARITY = "rarity", N_("the rarity")
    WORK = "work", N_("the answer on the kind of work")
    LUCK = "luck", N_("the Luck for a prisoner")
    SHIP_LUCK = "ship_luck", N_("the Luck for a ship")

    OUTCOME = "outcome", N_("the outcome that was named")
    MISSES = "misses", N_("the games to miss")
    LASTING = "lasting", N_("the lasting injury that was named")
    CAPTOR = "captor", N_("the captor that was named")
    LOWERS = "lowers", N_("the characteristic to lower")
    AWAY_FOR = "away_for", N_("the reason for being away")

    CHARACTERISTIC = "characteristic", N_("the characteristic to improve")
    SKILL = "skill", N_("the skill that was named")
    OPTION = "option", N_("the choice of advance")
    LIST = "list", N_("the skill list")
    LISTS = "lists", N_("the six skill lists")
    OPTIONS = "options", N_("the numbered abilities")
    ABILITY = "ability", N_("the chosen ability")
    RANK = "rank", N_("the rank")
    PATTERN = "pattern", N_("the kinds of list")
    PRIMARY = "primary", N_("the primary list")
    SECONDARY = "secondary", N_("the secondary list")

    RANGE = "range", N_("the range")
    DIRECTION = "direction", N_("the direction")
    NEAR = "near", N_("the fighters nearby")


@fact("input.unused/1")
class InputUnused(Fact):
    """It lies on the stream of the entry's subject. The value is in the command that gave it."""

    input: Input
    why: Unused
    die: Purpose | None = None
    """The roll that was declined."""


@fact("injury-row.idle/1")
class InjuryRowIdle(Fact):
    row: int
    keys: tuple[str, ...]
    fate: Fate | None = None
    """What the row means, which leaves no room for them. None for a further table that no result leads to."""
