"""What is shown of a letter."""

from datetime import date

from attrs import frozen

from commands.letters.text import letter_id
from commands.merging.views import Merge
from ledger.model.vocabulary import Term
from ledger.text.language import N_


class Fate(Term):
    NEW = "new", N_("not taken yet")
    TAKEN = "taken", N_("taken")
    DECLINED = "declined", N_("declined")
    VOID = "void", N_("taken, but it does not stand")


@frozen
class LetterEntry:
    was: int
    """Its number in the sender's copy."""
    seal: str
    """By which every copy knows it."""
    do: str
    day: date
    by: str | None
    lines: tuple[str, ...]
    """What its command does, decided here on the sender's story."""
    fate: Fate
    entry: int | None = None
    """The entry here that holds it, or that declined it."""
    reason: str | None = None
    """Why it was declined."""


@frozen
class Letter:
    line: int
    """Where it begins in the text."""
    text: str
    """This letter alone."""
    trouble: str | None = None
    """Why it cannot be taken. Then nothing else is known of it."""
    warband: str | None = None
    entries: tuple[LetterEntry, ...] = ()
    merge: Merge | None = None
    """What taking it alone would do."""

    @property
    def id(self) -> str:
        """The same wherever and however often it is pasted."""
        return letter_id(self.text)

    @property
    def waits(self) -> bool:
        return any(each.fate is Fate.NEW for each in self.entries)
