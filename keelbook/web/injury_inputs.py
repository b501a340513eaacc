"""The inputs of one injury, on the slip or under Owed. `injury_inputs.html` shows them."""

from keelbook.web.forms import Command, dice, filled, number, text, ticked

OPTIONAL_DICE = ("surgeon", "dodger")
FOLLOWING_DICE = (*OPTIONAL_DICE, "further")
FIGURES = ("outcome", "misses", "lasting", "lowers")


def injury_given(prefix: str, die: str = "injury") -> Command:
    """The fields of a command, from the inputs that begin so. Empty if all of it waits."""
    shown = {purpose: prefix + purpose for purpose in FOLLOWING_DICE if text(prefix + purpose)}
    thrown = dice(injury=prefix + die, **shown)
    told = filled(**{name: (number if name == "misses" else text)(prefix + name) for name in FIGURES})
    if not (told or thrown.keys() & {"dice", "decline"} or text(prefix + die) == "roll"):
        return {}
    return thrown | told | filled(remember=bool(told) and ticked(prefix + "remember"))
