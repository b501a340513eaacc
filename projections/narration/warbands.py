"""A warband's founding, purse, Luck and captains in words."""

from ledger.events import Event
from ledger.model.warband import (
    CaptainAppointed,
    CaptainLost,
    FoundingDiffered,
    GoldMoved,
    LuckMoved,
    WarbandFounded,
)
from ledger.text.language import N_, _, ngettext
from projections.book.view import key_in_words
from projections.narration.narrator import Narrator, tells
from projections.warband.reasons import grounds, reason


@tells(WarbandFounded)
def founded(fact: WarbandFounded, event: Event, narrator: Narrator) -> str:
    return _("{warband} is founded ({nation}).", warband=fact.name, nation=fact.nation.label)


@tells(FoundingDiffered)
def founding_differed(fact: FoundingDiffered, event: Event, narrator: Narrator) -> str:
    return _(
        "This differs from the club's book. {figure}: {given}, where the book has {usual}.",
        figure=key_in_words(fact.key),
        given=fact.given,
        usual=fact.usual,
    )


def _with_reason(
    what: str, of: str, fact: GoldMoved | LuckMoved, event: Event, narrator: Narrator
) -> list[str]:
    why = reason(fact, narrator.name)
    stop = "" if why.endswith((".", "!", "?")) else "."
    return [f"{what}{narrator.running(event, of, fact.change)}: {why}{stop}", *grounds(fact, narrator.name)]


@tells(GoldMoved)
def gold_moved(fact: GoldMoved, event: Event, narrator: Narrator) -> list[str]:
    n, warband = abs(fact.change), narrator.subject(event)
    if fact.change > 0 or (fact.change == 0 and fact.cause in ("loot", "founding")):
        what = ngettext("{warband} receives {n} gold", "{warband} receives {n} gold", n, warband=warband)
    else:
        what = ngettext("{warband} pays {n} gold", "{warband} pays {n} gold", n, warband=warband)
    return _with_reason(what, "gold", fact, event, narrator)


@tells(LuckMoved)
def luck_moved(fact: LuckMoved, event: Event, narrator: Narrator) -> list[str]:
    n, warband = abs(fact.change), narrator.subject(event)
    if fact.cause == "lose" or (fact.change < 0 and fact.cause != "spend"):
        what = ngettext("{warband} loses {n} Luck", "{warband} loses {n} Luck", n, warband=warband)
    elif fact.cause == "spend":
        what = ngettext("{warband} spends {n} Luck", "{warband} spends {n} Luck", n, warband=warband)
    else:
        what = ngettext("{warband} gains {n} Luck", "{warband} gains {n} Luck", n, warband=warband)
    return _with_reason(what, "luck", fact, event, narrator)


@tells(CaptainAppointed)
def captain_appointed(fact: CaptainAppointed, event: Event, narrator: Narrator) -> str:
    sentence = {
        "founding": N_("{name} is the captain of {warband}."),
        "most-xp": N_("{name} becomes the captain of {warband}, having the most XP ({xp})."),
        "last-left": N_("{name} becomes the captain of {warband}, as the last of those who tied."),
        "chosen": N_("{name} becomes the captain of {warband}, by the owner's choice."),
    }[fact.cause]
    return _(sentence, name=narrator.name(fact.officer), warband=narrator.subject(event), xp=fact.xp)


@tells(CaptainLost)
def captain_lost(fact: CaptainLost, event: Event, narrator: Narrator) -> str:
    if not fact.officer:
        return _("{warband} has nobody left to be its captain.", warband=narrator.subject(event))
    return _(
        "{warband} has lost its captain, {name}.",
        warband=narrator.subject(event),
        name=narrator.name(fact.officer),
    )
