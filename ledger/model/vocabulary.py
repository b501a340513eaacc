"""The game's sets of words. The value is the stored id; the label is for people."""

import re
from collections.abc import Iterable, Sequence
from enum import StrEnum
from functools import cache
from typing import Self, cast

from ledger.errors import InvalidInput
from ledger.model.mends import Mend
from ledger.text.former_names import FORMER_NAMES
from ledger.text.language import LANGUAGES, N_, _, catalogue, current_language
from ledger.text.spelling import did_you_mean, fold, quoted, stems

LONGEST_OFFER = 20
_OTHER_WORDS = {
    "english": ("England", "British", "Англия", "английский", "англичанин"),
    "dutch": ("Holland", "Netherlands", "Голландия", "Нидерланды", "голландский", "голландец"),
    "spanish": ("Spain", "Spaniards", "Испания", "испанский", "испанец"),
    "french": ("France", "Франция", "французский"),
    "death": ("dead", "dies", "killed", "гибель", "убит"),
    "capture": ("captive", "prisoner", "пленение"),
    "land": ("ashore", "земля", "сухопутный"),
    "sea": ("naval", "морской"),
}
"""By a term's id, the words for it that differ from its names by more than an ending."""


class Term(StrEnum):
    english: str
    mend: Mend | None
    """The one that brought it, if questions offer it: a command typed earlier is not offered it."""

    def __new__(cls, value: str, english: str = "", *more: object) -> Self:
        term = str.__new__(cls, value)
        term._value_ = value
        term.english = english
        term.mend = next((each for each in more if isinstance(each, Mend)), None)
        return term

    @property
    def label(self) -> str:
        return _(self.english)

    @classmethod
    def named(cls, text: str) -> Self | None:
        """The term with this id, English name or Russian name, in any case."""
        term = _spellings(cls).get(fold(text))
        return cls(term) if term else None

    @classmethod
    def meant_by(cls, text: str) -> Self | None:
        """Also in another form of the word: море for на море, pistol for pistols."""
        if term := cls.named(text):
            return term
        return cls(*meant) if len(meant := _by_stems(cls).get(stems(text), ())) == 1 else None

    @classmethod
    def read(cls, text: str, others: Sequence[str] = ()) -> Self:
        """The term that is `meant_by` it. A refusal also offers the `others`."""
        if term := cls.meant_by(text):
            return term
        labels = [*(term.label for term in cls), *others]
        error = not_one_of(text, [*cls._offered(), *others], did_you_mean(text, [*_spellings(cls), *others]))
        error.plain = not_one_of(text, labels, did_you_mean(text, labels)).message
        raise error

    @classmethod
    def _offered(cls) -> list[str]:
        """An id says enough in English. Another language needs its own names, unless they are too many."""
        if current_language() == "en" or len(cls) > LONGEST_OFFER:
            return list(cls)
        return [f"{term.label} ({term.value})" for term in cls]


class OpenTerm(Term):
    """A set to which a club may add. A house term is of the set's type, but is not listed by it.

    Its value is its name as the club wrote it, and its label carries the mark of a house rule.
    """

    @property
    def house(self) -> bool:
        return not self.english

    @property
    def label(self) -> str:
        return f"{self.value} [{Source.HOUSE.label}]" if self.house else _(self.english)

    @property
    def came_later(self) -> bool:
        """It was added after the first release, so a club may already have a house term of its name."""
        return not self.house and self not in (*FIRST_ABILITIES, *FIRST_NATIONS)

    @classmethod
    def of_the_house(cls, name: str) -> Self:
        """Always the same object for one name, as a member is."""
        return cast("Self", _HOUSE_TERMS.setdefault((cls, name), cls.unchecked(name)))

    @classmethod
    def unchecked(cls, name: str) -> Self:
        """Stands for a name that was typed, until a campaign says whether it has such a term."""
        term = str.__new__(cls, name)
        term._name_ = term._value_ = str(name)
        term.english, term.mend = "", None
        return term

    @classmethod
    def stored(cls, value: str) -> Self:
        """The supplement's term with this id, or else the house term."""
        return next((term for term in cls if term == value), None) or cls.of_the_house(value)


_HOUSE_TERMS: dict[tuple[type[OpenTerm], str], OpenTerm] = {}


def without_house_mark(text: str) -> str:
    """The name in a house term's label. In a spreadsheet its reminder follows the mark."""
    marks = "|".join(re.escape(catalogue(tongue).gettext(Source.HOUSE.english)) for tongue in LANGUAGES)
    return re.split(rf"\[(?:{marks})\]", text, maxsplit=1, flags=re.IGNORECASE)[0].strip()


def not_one_of(typed: object, known: Iterable[str], hint: str = "") -> InvalidInput:
    message = _("{text} is not one of: {known}.", text=quoted(typed), known=", ".join(known))
    return InvalidInput(message + hint)


@cache
def _spellings(kind: type[Term]) -> dict[str, str]:
    names = {
        fold(catalogue(tongue).gettext(term.english)): term.value for tongue in LANGUAGES for term in kind
    }
    former = {fold(name): term.value for term in kind for name in FORMER_NAMES.get(term.english, ())}
    return former | names | {term.value: term.value for term in kind}


@cache
def _by_stems(kind: type[Term]) -> dict[tuple[str, ...], set[str]]:
    found: dict[tuple[str, ...], set[str]] = {}
    others = {word: term.value for term in kind for word in _OTHER_WORDS.get(term.value, ())}
    for spelling, value in (_spellings(kind) | others).items():
        found.setdefault(stems(spelling), set()).add(value)
    return found


class Nation(OpenTerm):
    ENGLISH = "english", N_("English")
    DUTCH = "dutch", N_("Dutch")
    SPANISH = "spanish", N_("Spanish")
    FRENCH = "french", N_("French")


FIRST_NATIONS = (Nation.ENGLISH, Nation.DUTCH, Nation.SPANISH, Nation.FRENCH)


class Rank(Term):
    NOVICE = "novice", N_("Novice")
    SKILLED = "skilled", N_("Skilled")
    VETERAN = "veteran", N_("Veteran")


class Characteristic(Term):
    FIGHT = "fight", N_("Fight")
    SHOOTING = "shooting", N_("Shooting")
    REACTION = "reaction", N_("Reaction")


class SkillList(Term):
    MELEE = "melee", N_("Melee")
    STRENGTH = "strength", N_("Strength")
    BOATSWAIN = "boatswain", N_("Boatswain")
    MUSKETS = "muskets", N_("Muskets")
    PISTOLS = "pistols", N_("Pistols")
    GUNNER = "gunner", N_("Gunner")
    AGILITY = "agility", N_("Agility")
    SPEED = "speed", N_("Speed")
    NAVIGATOR = "navigator", N_("Navigator")


class Ability(OpenTerm):
    NAVAL_OFFICER = "naval-officer", N_("Naval Officer")
    MUSKETEER_COMMANDER = "musketeer-commander", N_("Musketeer Commander")
    MERCHANT = "merchant", N_("Merchant")
    TREASURER = "treasurer", N_("Treasurer")
    MARINE_COMMANDER = "marine-commander", N_("Marine Commander")
    ZEALOT = "zealot", N_("Zealot")
    ARISTOCRAT = "aristocrat", N_("Aristocrat")
    RECRUITER = "recruiter", N_("Recruiter")
    SEASONED = "seasoned", N_("Seasoned")
    TALENTED = "talented", N_("Talented")
    DILIGENT = "diligent", N_("Diligent")
    SURGEON = "surgeon", N_("Surgeon")
    CARPENTER = "carpenter", N_("Carpenter")
    DODGER = "dodger", N_("Dodger")
    TREASURE_HUNTER = "treasure-hunter", N_("Treasure Hunter")
    INSPIRATION = "inspiration", N_("Inspiration")
    DESPERATE_FIGHTER = "desperate-fighter", N_("Desperate Fighter")
    PYROTECHNICIAN = "pyrotechnician", N_("Pyrotechnician")


FIRST_ABILITIES = tuple(Ability)[:18]
"""Those of the first release, which is why a new one goes at the end of `Ability`."""


HOUSE_SECTIONS: dict[str, type[OpenTerm]] = {"nations": Nation, "abilities": Ability}
"""The parts of the book in which a key `SECTION.NAME.text` adds a term."""


class Stoppage(Term):
    """What may switch a house ability off."""

    WOUNDED = "wounded", N_("wounded")
    CAPTIVE = "captive", N_("captive")
    ABSENT = "absent", N_("absent")


class Status(Term):
    DEAD = "dead", N_("dead")
    DISMISSED = "dismissed", N_("dismissed")
    CAPTIVE = "captive", N_("captive")
    WOUNDED = "wounded", N_("wounded")
    ABSENT = "absent", N_("absent")
    FIT = "fit", N_("fit")


class Outcome(Term):
    """What the club's injury table says of a result that is not death."""

    RECOVERED = "recovered", N_("full recovery")
    WOUNDED = "wounded", N_("wound")
    SERIOUS = "serious", N_("serious wound")


class Fate(Term):
    """What a row of the club's injury table may say: an `Outcome`, or one of the house's own."""

    RECOVERED = "recovered", N_("full recovery")
    WOUNDED = "wounded", N_("wound")
    SERIOUS = "serious", N_("serious wound")
    DEATH = "death", N_("death")
    CAPTURE = "capture", N_("capture")
    LASTING = "lasting", N_("lasting injury")
    TABLE = "table", N_("further table")


class GearFate(Term):
    RETURNED = "returned", N_("returned")
    KEPT = "kept", N_("kept")


class Terrain(Term):
    LAND = "land", N_("on land")
    SEA = "sea", N_("at sea")


class Post(Term):
    """The one post that the supplement names. Any other is stored as typed."""

    BOATSWAIN = "boatswain", N_("Boatswain")


class Source(Term):
    """Where a figure comes from."""

    SUPPLEMENT = "supplement", N_("supplement")
    BOOK = "book", N_("book")
    RULING = "ruling", N_("ruling")
    ADJUSTMENT = "adjustment", N_("adjustment")
    HOUSE = "house", N_("house rule")
