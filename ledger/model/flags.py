"""A warband's flag. Its emblem tells it apart for whoever cannot tell the colours."""

from ledger.model.vocabulary import Term
from ledger.text.language import N_
from ledger.value import frozen_value


class Colour(Term):
    BLUE = "blue", N_("blue")
    RED = "red", N_("red")
    ORANGE = "orange", N_("orange")
    GREEN = "green", N_("green")
    PURPLE = "purple", N_("purple")
    BLACK = "black", N_("black")
    TEAL = "teal", N_("teal")
    BROWN = "brown", N_("brown")


class Emblem(Term):
    ANCHOR = "anchor", N_("anchor")
    BIRD = "bird", N_("bird")
    WHEEL = "wheel", N_("ship's wheel")
    FISH = "fish", N_("fish")
    CROWN = "crown", N_("crown")
    SKULL = "skull", N_("skull")
    COMPASS = "compass", N_("compass")
    SWORDS = "swords", N_("crossed swords")
    FLAME = "flame", N_("flame")
    STAR = "star", N_("star")
    SHELL = "shell", N_("shell")


_PAINTS = {
    Colour.BLUE: "#1f5c8a",
    Colour.RED: "#a3212b",
    Colour.ORANGE: "#9c5200",
    Colour.GREEN: "#2b6a3c",
    Colour.PURPLE: "#663f8c",
    Colour.BLACK: "#33393f",
    Colour.TEAL: "#11666b",
    Colour.BROWN: "#6b4a2f",
}
"""Each is dark enough for white text."""


@frozen_value
class Flag:
    colour: Colour
    emblem: Emblem

    @property
    def label(self) -> str:
        return f"{self.emblem.label}, {self.colour.label}"

    @property
    def paint(self) -> str:
        return _PAINTS[self.colour]

    @property
    def icon(self) -> str:
        """Its name among Lucide's."""
        return "ship-wheel" if self.emblem is Emblem.WHEEL else self.emblem.value


def default_flag(founded: int) -> Flag:
    """By how many warbands were founded earlier. The first 88 all differ."""
    return Flag(list(Colour)[founded % len(Colour)], list(Emblem)[founded % len(Emblem)])
