"""What the writer and the reader of a roster spreadsheet agree on: its headings and its escapes."""

import re

from ledger.model.vocabulary import Term
from ledger.text.language import N_


class WarbandHeading(Term):
    WARBAND = "warband", N_("Warband")
    NATION = "nation", N_("Nation")
    GOLD = "gold", N_("Gold")
    LUCK = "luck", N_("Luck")
    SAILORS = "sailors", N_("Sailors")
    HOLD = "hold", N_("Hold")
    NOTE = "warband_note", N_("Warband note")
    PLAYER = "player", N_("Player")
    COLOUR = "flag_colour", N_("Flag colour")
    EMBLEM = "flag_emblem", N_("Flag emblem")
    TALLIES = "warband_tallies", N_("Warband tallies")
    PRISONERS = "prisoners", N_("Prisoners")
    TURN = "turn", N_("Turn")
    WHEN = "when", N_("Point in time")
    CHECKPOINT = "checkpoint", N_("Checkpoint")


class OfficerHeading(Term):
    NAME = "name", N_("Officer")
    CAPTAIN = "captain", N_("Captain")
    RANK = "rank", N_("Rank")
    FIGHT = "fight", N_("Fight")
    SHOOTING = "shooting", N_("Shooting")
    REACTION = "reaction", N_("Reaction")
    XP = "xp", N_("XP")
    ABILITY = "ability", N_("Ability")
    STATUS = "status", N_("Status")
    MISSES = "misses", N_("Games to miss")
    CAPTOR = "captor", N_("Held by")
    AWAY_FOR = "away_for", N_("Away")
    PRIMARY = "primary", N_("Primary list")
    SECONDARY = "secondary", N_("Secondary list")
    EXTRA = "extra", N_("Extra list")
    SKILLS = "skills", N_("Skills")
    POST = "post", N_("Post")
    GEAR = "gear", N_("Gear")
    INJURIES = "injuries", N_("Injuries")
    NOTE = "note", N_("Note")
    TALLIES = "tallies", N_("Tallies")


class ShipHeading(Term):
    NAME = "ship", N_("Ship")
    MODEL = "model", N_("Model")
    GUNS = "guns", N_("Guns")
    MODIFICATIONS = "modifications", N_("Modifications")
    TAKEN_FROM = "taken_from", N_("Prize from")


Heading = WarbandHeading | OfficerHeading | ShipHeading

NOTHING = ("-", "–", "—", "none", "no", "n/a", "нет")
"""What people write in a cell that has nothing to say."""

PIECES = r"(?:шт(?:ук[аи]?)?|pcs)\.?"
"""The unit that may follow a count."""

# A spreadsheet set to another separator starts a new cell after any of these, quotes or no quotes.
_CELL_START = r'((?:^|[,;\t\n])[ "]*)'
_FORMULA = r"(?='*[-=+@])"


def guarded(text: str) -> str:
    """For a CSV file: with an apostrophe before whatever a spreadsheet could take for a formula."""
    return re.sub(_CELL_START + _FORMULA, r"\1'", text)


def unguarded(text: str) -> str:
    return re.sub(f"{_CELL_START}'{_FORMULA}", r"\1", text)


def in_list(name: str) -> str:
    """In quotes, if a part of the name could pass for a separator, a count or a remark."""
    plain = name.casefold() not in NOTHING and not re.search(
        rf'[,;"()\[+*×]|^[xх]?\d|\d$|\d ?(?:{PIECES}|[xх])$|[-−–—] ?1', name.casefold()
    )
    return name if plain else '"' + name.replace('"', '""') + '"'
