"""What a player calls each field, and the sentences that tell him what is wrong with one."""

from ledger.text.language import N_, _
from ledger.text.spelling import capitalised

LARGEST_NUMBER = 1_000_000_000

_KEYS = {
    N_("the officer"): "officer was",
    N_("the warband"): "warband captor by to from",
    N_("the other warband"): "other",
    N_("the list of warbands"): "warbands",
    N_("the list of officers"): "officers",
    N_("the prisoner"): "prisoner",
    N_("the candidate's number"): "candidate",
    N_("the battle"): "battle",
    N_("the name"): "name",
    N_("the nation"): "nation",
    N_("the rank"): "rank",
    N_("the primary skill list"): "primary",
    N_("the secondary skill list"): "secondary",
    N_("the lasting injury"): "lasting",
    N_("the flag's colour"): "colour",
    N_("the emblem"): "emblem",
    N_("gold"): "gold",
    N_("the ransom"): "ransom",
    N_("Luck"): "luck ship_luck spend lose",
    N_("XP"): "xp earned_xp",
    N_("the gain"): "gain",
    N_("the price"): "price listed",
    N_("the price of a gun"): "gun_price",
    N_("the item"): "item",
    N_("the ship's class"): "model",
    N_("the modification"): "modification",
    N_("the quantity"): "count change number",
    N_("the number of guns"): "guns extra_guns",
    N_("the number of sailors"): "sailors",
    N_("the number of games"): "games misses away",
    N_("the number of players"): "players",
    N_("the number of enemies"): "enemies",
    N_("the die"): "die",
    N_("the distance"): "distance objective range",
    N_("the total on the dice"): "totals against",
    N_("the wind's direction"): "direction",
    N_("the wind's strength"): "strength",
    N_("the turn's number"): "turn",
    N_("the entry's number"): "entry dispute since makes_up_for",
    N_("the place in the story"): "as_of",
    N_("the question"): "question",
    N_("the reason"): "reason override",
    N_("the claim"): "claim",
    N_("the verdict"): "verdict",
    N_("the ruling"): "id reading",
    N_("the text"): "text",
    N_("the figure for the book"): "figures",
    N_("what it is spent on"): "on",
    N_("what is to be recorded"): "with commands",
}
CALLED = {key: noun for noun, keys in _KEYS.items() for key in keys.split()}
"""By a field's key, and still in English. Each is singular, so that one sentence fits them all."""


def is_missing(noun: str | None) -> str:
    return capitalised(_("{what} is missing.", what=_(noun or N_("the answer"))))


def is_not_whole(noun: str | None) -> str:
    return capitalised(_("{what} must be a whole number.", what=_(noun or N_("the figure"))))


def is_out_of_range(noun: str | None, number: int, low: int, high: int) -> str:
    """Only the bound that was crossed is told, unless the two make a scale."""
    what = _(noun or N_("the figure"))
    if number < low == 0:
        said = _("{what} cannot be negative.", what=what)
    elif abs(high if number > high else low) == LARGEST_NUMBER:
        said = _("{what} has too many digits.", what=what)
    elif high == LARGEST_NUMBER:
        said = _("{what} cannot be less than {low}.", what=what, low=low)
    else:
        said = _("{what} must be from {low} to {high}.", what=what, low=low, high=high)
    return capitalised(said)
