"""Whom a command concerns, and so which players may record it. The referee may record anything.

Every command returns one of these from `parties`, with the names as they were typed.
`permissions.py` judges a player by it.
"""

from attrs import frozen


@frozen
class Referee:
    """No player."""


@frozen
class Anyone:
    """Any player, even one who has no warband."""


@frozen
class Newcomer:
    """A player who has no warband yet."""


@frozen
class Author:
    """The player who recorded the entry that is taken back."""


@frozen
class Owner:
    """The player whose warband and officer these are."""

    warband: str | None = None
    officer: str | None = None
    figures: tuple[tuple[str, object], ...] = ()
    """What the command puts in the place of a figure, by its key. None may depart from the supplement."""


@frozen
class EitherSide:
    """Their owner, or a player who has just fought them: one phone can enter a whole aftermath."""

    warband: str | None = None
    officer: str | None = None


@frozen
class Spoils:
    """An officer or a ship passes between rivals. Anyone in their battle may record it."""

    rival: str
    warband: str | None = None
    officer: str | None = None


@frozen
class Sides:
    """The player of any of these warbands."""

    warbands: tuple[str, ...]


@frozen
class AtTheTable:
    """A player in the battle that the command names."""

    for_any_warband: bool = False
    """Otherwise, if the command names a warband as well, it must be the player's own."""


@frozen
class Captor:
    """The player who holds this officer prisoner."""

    prisoner: str


@frozen
class Dealers:
    """The two warbands of a deal, and whether its terms let each of them record it."""

    warband: str
    other: str
    warband_may: bool
    other_may: bool
    payee: str | None
    """Who gets the gold. He may record that only if he frees something for it; the payer always may."""
    prisoners: tuple[str, ...]
    frees_a_ship: bool
    """`warband` does."""


@frozen
class Asked:
    """The player who owes the answer, and the other side if the question's procedure allows that."""

    question: str


Parties = (
    Referee
    | Anyone
    | Newcomer
    | Author
    | Owner
    | EitherSide
    | Spoils
    | Sides
    | AtTheTable
    | Captor
    | Dealers
    | Asked
)
