"""Officers on offer from the generator, and the Recruiter's rerolls."""

from attrs import Factory

from ledger.model.vocabulary import Ability, Rank, SkillList, Term
from ledger.references import EntryNumber, OfficerId
from ledger.text.language import N_
from ledger.value import frozen_value


class Pattern(Term):
    """The kinds of his primary and secondary lists, in that order."""

    COMBAT_COMBAT = "combat-combat", N_("two combat lists")
    COMBAT_SHIP = "combat-ship", N_("combat primary, ship secondary")
    SHIP_COMBAT = "ship-combat", N_("ship primary, combat secondary")


class GeneratorDie(Term):
    RANK = "rank", N_("rank die")
    PATTERN = "pattern", N_("pattern die")
    AFTER_SIX = "after-six", N_("pattern die after a 6")
    PRIMARY = "primary", N_("primary list die")
    SECONDARY = "secondary", N_("secondary list die")


@frozen_value
class Candidate:
    number: int
    turn: int
    rank: Rank
    pattern: Pattern
    primary: SkillList
    secondary: SkillList
    faces: dict[GeneratorDie, int] = Factory(dict)
    """A die is missing where its result was typed instead."""
    ability: Ability | None = None
    """Known only where the club reveals it before he is paid."""
    rerolled: tuple[GeneratorDie, ...] = ()
    hired_as: OfficerId | None = None
    since: EntryNumber = 0
    """The entry that first put him on offer. Unlike his number, a correction cannot shift it."""

    @property
    def gifted(self) -> bool:
        """He has an ability, whether or not it is known yet."""
        return self.faces[GeneratorDie.PATTERN] == 6


@frozen_value
class Rerolls:
    turn: int
    allowed: int
    used: int = 0
